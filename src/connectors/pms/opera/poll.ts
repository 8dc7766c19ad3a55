// The search has no changed-since filter, so a poll reads stays again: the near ones, and the whole window in rotation.

import { z } from "zod";
import { addDays, SECOND_MS } from "../../../kernel/dates.ts";
import { parseJson } from "../../../kernel/json.ts";
import { PmsFailure } from "../http.ts";
import type { PmsConfig, PmsStay, StayPage, StayWindow } from "../pms.ts";
import { notesOf, readDetail } from "./stays.ts";
import { cursorSchema, firstCursor, readPage } from "./sweep.ts";

const NEAR_DAYS = 2;
const PAGES_IN_A_POLL = 2;
const PAGES_IN_A_STEP = 5;
/** Every fifth poll reads one page only, which leaves room for tokens and folios. */
const POLLS_TO_A_REST = 5;
/** A poll that comes sooner than this after the last one was asked for, by a webhook or a person. */
const HURRIED_MS = 50 * SECOND_MS;
/** Each costs a request. */
const NOTES_IN_A_PASS = 20;

const lane = z.object({
  cursor: cursorSchema.nullable().default(null),
  pages: z.number().default(0),
  /** The newest change known when this sweep began, and when the one before did. What is newer has its notes read. */
  began: z.string().default(""),
  since: z.string().default(""),
  startedAt: z.number().default(0),
});
const stateSchema = z.object({
  near: lane.prefault({}),
  all: lane.prefault({}),
  /** How many pages the last sweep of the window took, or null in the first load. */
  size: z.number().nullable().default(null),
  /** When that sweep began. */
  wholeAt: z.number().default(0),
  isReadingWhole: z.boolean().default(true),
  nearPagesInARow: z.number().default(0),
  newest: z.string().default(""),
  notesLeft: z.number().default(NOTES_IN_A_PASS),
  polls: z.number().default(0),
  polledAt: z.number().default(0),
});

export async function readStays(
  config: PmsConfig,
  position: string | null,
  window: StayWindow,
): Promise<StayPage> {
  const state = stateSchema.safeParse(parseJson(position ?? "")).data ?? stateSchema.parse({});
  // Until the night audit, OPERA's day is still yesterday.
  const near = { from: addDays(window.today, -1), to: addDays(window.today, NEAR_DAYS) };
  const stays = new Map<string, PmsStay>();
  const unreadable = new Set<string>();

  /** Reads a lane's next page, and says whether that ended its sweep. */
  async function advance(name: "near" | "all"): Promise<boolean> {
    const [own, { from, to }] = [state[name], name === "near" ? near : window];
    const page = await readPage(config, own.cursor ?? firstCursor(from), to);
    for (const stay of page.stays) {
      stays.set(stay.sourceId, { ...stays.get(stay.sourceId), ...stay });
      if (stay.modifiedAt > state.newest) state.newest = stay.modifiedAt;
    }
    for (const id of page.unreadable) unreadable.add(id);
    if (own.cursor === null)
      Object.assign(own, { pages: 0, since: own.began, began: state.newest, startedAt: Date.now() });
    Object.assign(own, { cursor: page.next, pages: own.pages + 1 });

    const isNear = (stay: PmsStay): boolean => stay.checkOut >= near.from && stay.checkIn <= near.to;
    const isAll = own.pages === 1 && page.next === null;
    const wanted = page.stays
      .filter((stay) => (state.size === null ? isAll || isNear(stay) : stay.modifiedAt > own.since))
      .filter(({ sourceId }) => stays.get(sourceId)?.notes === undefined)
      .sort((a, b) => Number(isNear(b)) - Number(isNear(a)))
      .slice(0, state.notesLeft);
    state.notesLeft -= wanted.length;
    for (const stay of await withNotes(config, wanted)) stays.set(stay.sourceId, stay);

    if (page.next !== null) return false;
    if (name === "all") {
      if (state.size === null) state.near.began = state.all.began = state.newest;
      Object.assign(state, { size: own.pages, wholeAt: own.startedAt });
    }
    return true;
  }

  if (!state.isReadingWhole) {
    const isHurried = Date.now() - state.polledAt < HURRIED_MS;
    state.notesLeft = NOTES_IN_A_PASS;
    state.polls += 1;
    state.isReadingWhole = (state.size ?? 0) <= (isHurried ? PAGES_IN_A_STEP : 1);
    if (state.isReadingWhole) state.all.cursor = null;
  }
  state.polledAt = Date.now();

  if (state.isReadingWhole) {
    for (let n = 0; n < PAGES_IN_A_STEP && state.isReadingWhole; n++)
      state.isReadingWhole = !(await advance("all"));
    state.near.began = state.all.began;
  } else {
    const pages = state.polls % POLLS_TO_A_REST === 0 ? 1 : PAGES_IN_A_POLL;
    for (let n = 0, isNearRead = false; n < pages; n++) {
      // However many stays are near, the rest get every third page.
      if (isNearRead || state.nearPagesInARow >= PAGES_IN_A_POLL) {
        await advance("all");
        state.nearPagesInARow = 0;
      } else {
        isNearRead = await advance("near");
        state.nearPagesInARow += 1;
      }
    }
  }
  return {
    stays: [...stays.values()],
    unreadable: [...unreadable],
    position: JSON.stringify(state),
    hasMore: state.isReadingWhole,
    asOf: new Date(state.wholeAt).toISOString(),
  };
}

/** Notes that cannot be had hold up no stay. */
async function withNotes(config: PmsConfig, stays: readonly PmsStay[]): Promise<PmsStay[]> {
  const noted: PmsStay[] = [];
  try {
    for (const stay of stays) {
      const detail = await readDetail(config, stay.sourceId);
      if (detail) noted.push({ ...stay, notes: notesOf(detail) });
    }
  } catch (error) {
    if (!(error instanceof PmsFailure) || error.kind === "busy") throw error;
  }
  return noted;
}
