// Keeps the demo's finance books on each hotel's last closed date.

import { defineOperation, perform, type Requester, requesterOf } from "../../engine/pipeline/operation.ts";
import type { Services } from "../../engine/services.ts";
import { lastClosedDate } from "../../features/finance/index.ts";
import { hotelsOf, type Property, updateProperty } from "../../features/hotels/index.ts";
import { businessDate, localTime } from "../../kernel/dates.ts";
import { Refusal } from "../../kernel/refusal.ts";
import { holdersOf } from "../../kernel/roles.ts";
import { say } from "../../kernel/sentence.ts";
import { demoFolio, storyStay } from "../bookings.ts";
import { ACCOUNTS, type Books, STORY_HOTEL, together, VAT_PERCENT } from "../finance/books.ts";
import { CLEAN_HOTELS, cleanBooksEndingOn, type DeskPayment } from "../finance/clean-books.ts";
import { LOST_CHECK, storyEndingOn } from "../finance/story.ts";
import { COASTAL } from "../groups.ts";
import { clearFinance, closingsOfCheck } from "../store.ts";
import { load } from "./rows.ts";

/** The kind that is loaded last, so that its date shows a load that was finished. */
const LAST_KIND = "budgets";

/** Loads each hotel's books unless today's are there. It adds and amends the demo's own rows, and removes nothing. */
export async function fillFinance(requester: Requester): Promise<void> {
  const hotels = hotelsOf(requester.services.database(requester.group.groupId));
  const hotel = await hotels.find(STORY_HOTEL);
  if (hotel === undefined) return;
  const asOf = await hotels.asOf(hotel, LAST_KIND);
  if (asOf === null) {
    await perform(requester, updateProperty, { hotel: STORY_HOTEL, vat_percent: VAT_PERCENT });
    await load(requester, "accounts", ACCOUNTS);
  }
  if (isBehind(asOf, hotel)) await loadStory(requester, hotel);
  await fillCleanBooks(requester);
}

function isBehind(asOf: string | null, hotel: Property): boolean {
  return asOf === null || businessDate(asOf, hotel) < businessDate(new Date().toISOString(), hotel);
}

/** The hotels share one import of each kind. */
async function fillCleanBooks(requester: Requester): Promise<void> {
  const { services, group } = requester;
  const hotels = hotelsOf(services.database(group.groupId));
  const due: Books[] = [];
  for (const clean of CLEAN_HOTELS) {
    const hotel = await hotels.find(clean.property);
    if (hotel === undefined || !isBehind(await hotels.asOf(hotel, LAST_KIND), hotel)) continue;
    const last = lastClosedDate(new Date().toISOString(), hotel);
    due.push(cleanBooksEndingOn(last, clean, deskPaymentsAt(hotel, group.createdAt)));
  }
  for (const [kind, rows] of Object.entries(together(due))) await load(requester, kind, rows);
}

function deskPaymentsAt(hotel: Property, groupCreatedAt: string): DeskPayment[] {
  return demoFolio(localTime(groupCreatedAt, hotel.timeZone).date)
    .filter(({ property, type }) => property === hotel.propertyId && type === "payment")
    .map(({ date, amount }) => ({ date: String(date), dollars: -Number(amount) }));
}

/** For a server that stays up from one day to the next. */
export async function refreshDemo(services: Services): Promise<void> {
  const group = await services.directory.group(COASTAL.id);
  if (group?.isDemo && services.settings.DEPLOYMENT !== "real")
    await fillFinance(requesterOf(services, group));
}

export function mayResetDemo({ caller, group }: Requester): boolean {
  return group.isDemo && group.demoGuestEmail !== null && (caller.properties?.includes(STORY_HOTEL) ?? true);
}

const whyNot = say`Only the demo can be reset, by its finance staff or a manager.`;

const clearStory = defineOperation({
  name: "demo.reset",
  who: holdersOf("finance:read"),
  whyNot,
  input: {},
  async run(_, context) {
    const hotel = mayResetDemo(context) ? await hotelsOf(context.database).find(STORY_HOTEL) : undefined;
    if (hotel === undefined) throw new Refusal("denied", whyNot);
    context.note({ property: STORY_HOTEL });
    return { result: hotel, changes: clearFinance(context.database, STORY_HOTEL) };
  },
});

/** Brings the four problems back. */
export async function resetDemo(requester: Requester): Promise<void> {
  const hotel = await perform(requester, clearStory);
  await loadStory(requesterOf(requester.services, requester.group), hotel);
}

async function loadStory(requester: Requester, hotel: Property): Promise<void> {
  const now = new Date().toISOString();
  const last = lastClosedDate(now, hotel);
  const closings = await closingsOfCheck(
    requester.services.database(requester.group.groupId),
    STORY_HOTEL,
    String(LOST_CHECK),
  );
  const earlier = new Set(closings.map((closedAt) => closedAt.slice(0, 10)).filter((date) => date < last));
  await load(requester, "bookings", storyStay(localTime(now, hotel.timeZone).date));
  for (const [kind, rows] of Object.entries(storyEndingOn(last, [...earlier]))) {
    await load(
      requester,
      kind,
      rows.map((cells) => ({ ...cells, property: STORY_HOTEL })),
    );
  }
}
