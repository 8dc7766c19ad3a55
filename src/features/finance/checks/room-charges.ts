import type { ToolContext } from "../../../engine/tools/define.ts";
import { addDays } from "../../../kernel/dates.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { asReopened, reopenedNote } from "../rules/closings.ts";
import { daysOf, holesIn, inRuns } from "../rules/coverage.ts";
import { businessDateOf, isSameNumber } from "../rules/pos-checks.ts";
import { findingOn, type RoomChargeFinding } from "../rules/room-charge-findings.ts";
import { LATE_POSTING_DAYS, matchRoomChecks, postedOn, type RoomCheck } from "../rules/room-charges.ts";
import { holderOf, type RoomStay } from "../rules/room-stays.ts";
import { sumOf } from "../rules/sums.ts";
import { Finance } from "../store/feeds.ts";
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
    const findings = checks.flatMap((check) => findingOn(check, day.hotel) ?? []);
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
  { scope }: ToolContext,
): Promise<RoomCheck[] | Sentence> {
  const finance = new Finance(scope, hotel);
  // Nearby days' checks are read too, so that each keeps its own lines when a number comes round again.
  const [payments, postings] = await Promise.all([
    finance.posPayments({ from: addDays(date, -1), to: addDays(date, LATE_POSTING_DAYS + 1) }),
    finance.postings({ from: date, to: addDays(date, LATE_POSTING_DAYS) }),
  ]);
  if (!payments.some((payment) => businessDateOf(payment, hotel.dayCutoff) === date)) {
    return say`Not checked: the POS has no check on ${date}.`;
  }
  if (postings[0]?.date !== date) return say`Not checked: the PMS has no posting on ${date}.`;
  return matchRoomChecks(payments, postings, hotel.dayCutoff)
    .filter((check) => check.date === date)
    .map(asReopened);
}

export function signerOf(
  check: RoomCheck,
  room: string | null,
  stays: readonly RoomStay[],
): RoomStay | undefined {
  const inRoom = stays.filter((stay) => isSameNumber(stay.room, room));
  return holderOf(inRoom, check.date, check.closedAt);
}
