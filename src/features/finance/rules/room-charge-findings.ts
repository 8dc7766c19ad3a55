// What is wrong with a room check, in words, and the charge that would put it right.

import { money, scaleMinor } from "../../../kernel/money.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import type { Property } from "../../hotels/index.ts";
import { mayBeReopened, REOPENED_OR_SPLIT } from "./closings.ts";
import type { Finding } from "./findings.ts";
import type { FolioChargeFix } from "./fixes.ts";
import { postedOn, problemWith, type RoomChargeProblem, type RoomCheck, roomOwing } from "./room-charges.ts";
import { sumOf } from "./sums.ts";

const BASIS_POINTS = 10_000;

export type ChargeSplit = Pick<FolioChargeFix, "netMinor" | "taxMinor" | "tipMinor">;

export interface RoomChargeFinding extends Finding {
  readonly problem: RoomChargeProblem;
  readonly check: RoomCheck;
  readonly room: string | null;
  readonly postedMinor: number;
  /** Of what is still to post. null when nothing is, or only the signed slips can tell. */
  readonly split: ChargeSplit | null;
  /** The posted fixes of which the PMS will show no more, so that another may follow them. */
  readonly spent?: readonly string[] | undefined;
}

type Hotel = Pick<Property, "currency" | "vatBasisPoints">;

export function findingOn(check: RoomCheck, hotel: Hotel): RoomChargeFinding | null {
  const problem = problemWith(check);
  if (problem === null) return null;
  const postedMinor = postedOn(check);
  const owingMinor = check.dueMinor - postedMinor;
  const facts = { problem, check, room: roomOwing(check), postedMinor };
  return {
    ...facts,
    // A charge that was approved for the check must not cover its being posted twice.
    exceptionId: owingMinor > 0 ? check.exceptionId : `${check.exceptionId}/${problem}`,
    amountMinor: Math.abs(problem === "wrong_room" ? check.dueMinor : owingMinor),
    split: mayBeReopened(check) ? null : (shortfallOf(check, hotel)?.split ?? null),
    description: describe(facts, hotel.currency),
    advice: adviceOn(facts),
  };
}

/** What the folios lack of all the check's closings. */
export function shortfallOf(
  check: RoomCheck,
  hotel: Hotel,
): { amountMinor: number; split: ChargeSplit } | null {
  const amountMinor = check.dueMinor - postedOn(check);
  return amountMinor > 0 && check.dueMinor > 0
    ? { amountMinor, split: splitOf(check, amountMinor, hotel) }
    : null;
}

/** The POS's own tax where it gives one. A part of a check takes the same part of its tax and tip. */
function splitOf({ payments, dueMinor }: RoomCheck, owingMinor: number, hotel: Hotel): ChargeSplit {
  const live = payments.filter(({ voided }) => !voided);
  const rate = hotel.vatBasisPoints ?? 0;
  const allTaxMinor = sumOf(
    live,
    ({ taxMinor, amountMinor }) => taxMinor ?? scaleMinor(amountMinor, rate, BASIS_POINTS + rate),
  );
  const allTipsMinor = sumOf(live, ({ tipMinor }) => tipMinor);
  const taxMinor = scaleMinor(allTaxMinor, owingMinor, dueMinor);
  const tipMinor = scaleMinor(allTipsMinor, owingMinor, dueMinor);
  return { netMinor: owingMinor - taxMinor - tipMinor, taxMinor, tipMinor };
}

type Facts = Pick<RoomChargeFinding, "problem" | "check" | "room" | "postedMinor">;

function describe({ problem, check, room, postedMinor }: Facts, currency: string): Sentence {
  const due = money(check.dueMinor, currency);
  const posted = money(postedMinor, currency);
  const signed = room === null ? say`a room` : say`room ${room}`;
  const name = say`${check.outlet} check ${check.checkNumber}, ${due} to ${signed}, closed at ${check.closedAt.slice(11, 16)}`;
  if (problem === "missing") return say`${name}, never reached the PMS.`;
  if (problem === "wrong_room") return say`${name}, is on the folio of another room.`;
  return check.payments.every(({ voided }) => voided)
    ? say`${check.outlet} check ${check.checkNumber} was voided, but the folio still has ${posted} for it.`
    : say`${name}, is on the folio as ${posted}.`;
}

function adviceOn({ problem, check, room }: Facts): Sentence {
  if (mayBeReopened(check)) return REOPENED_OR_SPLIT;
  if (problem === "over") return say`Reverse the excess in the PMS. The next import clears this.`;
  if (problem === "wrong_room")
    return say`Move it to the right folio in the PMS. The next import clears this.`;
  const fix = check.fixes.at(-1);
  if (fix?.markedOn === null)
    return say`${fix.requestId} was approved for less than this. Withdraw it and propose the charge again, unless it is posted.`;
  if (fix) return say`${fix.requestId} was marked posted. Import the PMS's postings to see what is left.`;
  return room === null
    ? say`Find the room on the signed slip, then propose the charge with that room.`
    : say`Post what is missing to the folio.`;
}
