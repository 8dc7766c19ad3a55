import type { ToolContext } from "../../../engine/tools/define.ts";
import { addDays, earlierOf, laterOf } from "../../../kernel/dates.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { Properties, type Property } from "../../hotels/index.ts";
import { asReopened, reopenedNote } from "../rules/closings.ts";
import { daysOf, holesIn, inRuns } from "../rules/coverage.ts";
import type { FolioChargeFix } from "../rules/fixes.ts";
import { lastDateAmong } from "../rules/granted-fixes.ts";
import { businessDateOf, isSameNumber } from "../rules/pos-checks.ts";
import { heldAgainstFeed } from "../rules/posted-charges.ts";
import type { Proposed } from "../rules/repeats.ts";
import { findingOn, type RoomChargeFinding, shortfallOf } from "../rules/room-charge-findings.ts";
import { LATE_POSTING_DAYS, matchRoomChecks, postedOn, type RoomCheck } from "../rules/room-charges.ts";
import { holderOf, type RoomStay } from "../rules/room-stays.ts";
import { sumOf } from "../rules/sums.ts";
import { FeedDays } from "../store/feed-days.ts";
import { type Days, Finance } from "../store/feeds.ts";
import { Proposals } from "../store/proposals.ts";
import type { HotelDay, MorningCheck } from "./morning-check.ts";

export interface RoomChargeException extends RoomChargeFinding {
  /** Who held the room when the check closed. */
  readonly stay: RoomStay | undefined;
}

export interface RoomChargeTotals {
  readonly count: number;
  readonly signedMinor: number;
  readonly postedMinor: number;
}

export const roomCharges: MorningCheck<RoomChargeException, RoomChargeTotals> = {
  name: "room_charges",
  feeds: ["pos_checks", "postings"],
  reads: ({ date }) => [
    { feed: "pos_checks", from: date, to: date },
    { feed: "postings", from: date, to: addDays(date, LATE_POSTING_DAYS) },
  ],

  async examine(day, context, coverage) {
    const checks = await roomChecksOn(day, context);
    if (!Array.isArray(checks)) return checks;
    const findings = await findingsAmong(checks, day.hotel, context);
    const stays = findings.length > 0 ? await new Finance(context.scope, day.hotel).roomStays(day.date) : [];
    const reopened = reopenedNote(
      checks.filter((check) => check.wasReopened).map((check) => check.checkNumber),
    );
    const holes = holesIn(daysOf(coverage, "postings"));
    const late =
      holes.length > 0
        ? say` The PMS has nothing for ${inRuns(holes)}, so a late posting then would not show.`
        : say``;
    return {
      findings: findings.map((found) => ({ ...found, stay: signerOf(found.check, found.room, stays) })),
      summary: say`POS checks signed to a room, each compared with the folios: ${checks.length}.${reopened}${late}`,
      totals: {
        count: checks.length,
        signedMinor: sumOf(checks, ({ dueMinor }) => dueMinor),
        postedMinor: sumOf(checks, postedOn),
      },
    };
  },
};

/** Gives the reason instead when either side has nothing for the day. */
export async function roomChecksOn(
  { hotel, date }: HotelDay,
  context: Pick<ToolContext, "scope">,
): Promise<RoomCheck[] | Sentence> {
  return (await roomChecksOver(hotel, { from: date, to: date }, context))(date);
}

/** Gives `roomChecksOn` for any of these dates, from one reading. */
export async function roomChecksOver(
  hotel: Property,
  { from, to }: Days,
  { scope }: Pick<ToolContext, "scope">,
): Promise<(date: string) => RoomCheck[] | Sentence> {
  const finance = new Finance(scope, hotel);
  const lastLate = addDays(to, LATE_POSTING_DAYS);
  const fixes = await new Proposals(scope, hotel).granted("check", { from, to: lastLate });
  const last = lastDateAmong(
    fixes.filter(({ fix }) => fix.date >= from && fix.date <= to),
    lastLate,
  );
  // Every check that could own one of these lines is read, so that each keeps its own when a number comes round again.
  const first = fixes.map(({ fix }) => fix.date).reduce(earlierOf, addDays(from, -LATE_POSTING_DAYS));
  const [payments, postings] = await Promise.all([
    finance.posPayments({ from: first, to: addDays(last, 1) }),
    finance.postings({ from, to: last }),
  ]);
  const traded = new Set(payments.map((payment) => businessDateOf(payment, hotel.dayCutoff)));
  const posted = new Set(postings.map(({ date }) => date));
  const checks = Map.groupBy(matchRoomChecks(payments, postings, hotel.dayCutoff, fixes), ({ date }) => date);
  return (date) => {
    if (!traded.has(date)) return say`Not checked: the POS has no check on ${date}.`;
    if (!posted.has(date)) return say`Not checked: the PMS has no posting on ${date}.`;
    return (checks.get(date) ?? []).map(asReopened);
  };
}

export async function findingsAmong(
  checks: readonly RoomCheck[],
  hotel: Property,
  { scope }: Pick<ToolContext, "scope">,
): Promise<RoomChargeFinding[]> {
  const findings = checks.flatMap((check) => findingOn(check, hotel) ?? []);
  const marked = findings.flatMap(({ check }) => check.fixes.flatMap(({ markedOn }) => markedOn ?? []));
  if (marked.length === 0) return findings;
  const days = { from: marked.reduce(earlierOf), to: marked.reduce(laterOf) };
  const [feeds, rows] = await Promise.all([
    new Properties(scope).feedsOf(hotel),
    new FeedDays(scope).within(hotel, [{ feed: "postings", ...days }]),
  ]);
  const feed = { asOf: feeds.get("postings") ?? "", dates: new Set(rows.map(({ date }) => date)) };
  return findings.map((finding) => heldAgainstFeed(finding, feed, hotel));
}

/** The part of an approved charge that the folios still lack: all of it, where the feeds cannot tell. */
export async function chargeLeftOf(
  approved: Proposed & { fix: FolioChargeFix },
  hotel: Property,
  context: Pick<ToolContext, "scope">,
): Promise<Proposed> {
  const { subject, fix } = approved;
  const checks = await roomChecksOn({ hotel, date: fix.date }, context);
  if (!Array.isArray(checks)) return approved;
  const check = checks.find(({ exceptionId }) => exceptionId === subject);
  const shortfall = check && shortfallOf(check, hotel);
  if (!shortfall) return { subject, amountMinor: 0, fix: { ...fix, netMinor: 0, taxMinor: 0, tipMinor: 0 } };
  const { amountMinor, split } = shortfall;
  return amountMinor < approved.amountMinor ? { subject, amountMinor, fix: { ...fix, ...split } } : approved;
}

export function signerOf(
  check: RoomCheck,
  room: string | null,
  stays: readonly RoomStay[],
): RoomStay | undefined {
  const inRoom = stays.filter((stay) => isSameNumber(stay.room, room));
  return holderOf(inRoom, check.date, check.closedAt);
}
