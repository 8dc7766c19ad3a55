// Matches the checks that guests signed to a room against the folios. docs/guides/morning-checks.md gives the rules in words.
import { daysBetween } from "../../../kernel/dates.ts";
import { exceptionIdOf } from "./findings.ts";
import { type GrantedFix, isNamedBy } from "./granted-fixes.ts";
import {
  businessDateOf,
  checkNumbersIn,
  isNamedIn,
  isSameNumber,
  numberKey,
  paidMinor,
} from "./pos-checks.ts";
import type { PosPayment, Posting } from "./records.ts";
import { sumOf, totalOf } from "./sums.ts";

/** A check that someone posts by hand reaches the folio within so many days. */
export const LATE_POSTING_DAYS = 7;

export interface RoomCheck {
  readonly exceptionId: string;
  /** The business date. */
  readonly date: string;
  readonly outlet: string;
  readonly checkNumber: string;
  readonly closedAt: string;
  /** Those signed to a room, voided ones too. */
  readonly payments: readonly PosPayment[];
  readonly dueMinor: number;
  readonly postings: readonly Posting[];
  /** Some tills post a split check in full, and then its other tenders as payments. */
  readonly folioPayments: readonly Posting[];
  /** Approved or posted, oldest first. */
  readonly fixes: readonly GrantedFix[];
  /** Its earlier closings are left out of `payments`. */
  readonly wasReopened?: boolean;
}

export type RoomChargeProblem = "missing" | "short" | "over" | "wrong_room";

type OpenCheck = RoomCheck & { readonly postings: Posting[]; readonly folioPayments: Posting[] };

function roomCheckId(date: string, outlet: string, checkNumber: string): string {
  return exceptionIdOf("check", date, outlet, numberKey(checkNumber));
}

/** Every check signed to a room, each with the folio lines that are its own. */
export function matchRoomChecks(
  payments: readonly PosPayment[],
  postings: readonly Posting[],
  dayCutoff: string,
  fixes: readonly GrantedFix[] = [],
): RoomCheck[] {
  const checks = checksAmong(payments, dayCutoff, fixes);
  const byNumber = Map.groupBy(checks, ({ checkNumber }) => numberKey(checkNumber));
  const outlets = [...new Set(payments.map(({ outlet }) => outlet))];
  for (const posting of postings) {
    const named = fixes.filter((fix) => isNamedBy(posting, fix)).map(({ subject }) => subject);
    const candidates =
      named.length > 0
        ? checks.filter(({ exceptionId }) => named.includes(exceptionId))
        : checkNumbersIn(posting).flatMap((number) => byNumber.get(number) ?? []);
    const owner = ownerOf(posting, candidates, outlets);
    (posting.type === "payment" ? owner?.folioPayments : owner?.postings)?.push(posting);
  }
  return checks.filter((check) => check.payments.length > 0);
}

/** What the folios were charged for it. An allowance given afterwards is someone's decision, and no shortfall. */
export function postedOn({ postings, folioPayments, dueMinor }: RoomCheck): number {
  const netMinor = totalOf(postings);
  if (netMinor > dueMinor) return Math.max(dueMinor, netMinor + Math.min(0, totalOf(folioPayments)));
  const chargedMinor = totalOf(postings.filter(({ amountMinor }) => amountMinor > 0));
  return dueMinor > 0 ? Math.min(dueMinor, chargedMinor) : netMinor;
}

export function problemWith(check: RoomCheck): RoomChargeProblem | null {
  const postedMinor = postedOn(check);
  if (postedMinor > check.dueMinor) return "over";
  if (postedMinor < check.dueMinor) return postedMinor === 0 ? "missing" : "short";
  return isOnOtherRoom(check) ? "wrong_room" : null;
}

/** The one room whose share is not all on its folio. null when the POS names none, or several are short. */
export function roomOwing(check: RoomCheck): string | null {
  const { payments, postings } = check;
  const corrected = correctedRoom(check);
  if (corrected !== undefined) return corrected;
  const rooms = [...new Set(payments.filter(({ voided }) => !voided).map(({ room }) => room))];
  const isShort = (room: string | null): boolean =>
    totalOf(postings.filter((posting) => isSameNumber(posting.room, room))) <
    sumOf(
      payments.filter((payment) => payment.room === room),
      paidMinor,
    );
  const [room = null, ...others] = rooms.length > 1 ? rooms.filter(isShort) : rooms;
  return others.length === 0 ? room : null;
}

/** The room that a person approved the whole check for. It overrules the POS. */
function correctedRoom({ fixes, dueMinor }: RoomCheck): string | undefined {
  return roomsOf(fixes.filter(({ amountMinor }) => amountMinor === dueMinor)).at(-1);
}

function roomsOf(fixes: readonly GrantedFix[]): string[] {
  return fixes.flatMap(({ fix }) => (fix.kind === "folio_charge" ? fix.room : []));
}

/** Checks paid otherwise are kept for now, so that their lines are not taken for another check's. */
function checksAmong(
  payments: readonly PosPayment[],
  dayCutoff: string,
  fixes: readonly GrantedFix[],
): OpenCheck[] {
  const byId = Map.groupBy(payments, (payment) =>
    roomCheckId(businessDateOf(payment, dayCutoff), payment.outlet, payment.checkNumber),
  );
  return [...byId].map(([exceptionId, parts]) => {
    const first = parts[0] as PosPayment;
    const toRoom = parts.filter(({ tender }) => tender === "room");
    const { outlet, checkNumber, closedAt } = toRoom[0] ?? first;
    const date = businessDateOf(first, dayCutoff);
    const dueMinor = sumOf(toRoom, paidMinor);
    return {
      exceptionId,
      date,
      outlet,
      checkNumber,
      closedAt,
      payments: toRoom,
      dueMinor,
      postings: [],
      folioPayments: [],
      fixes: fixes.filter(({ subject }) => subject === exceptionId),
    };
  });
}

/** Outlets and days reuse numbers. The outlet decides first, then the room, then the nearest day, then the amount. */
function ownerOf(
  posting: Posting,
  candidates: readonly OpenCheck[],
  outlets: readonly string[],
): OpenCheck | undefined {
  if (candidates.length === 0) return undefined;
  const named = outlets.filter((outlet) => isNamedIn(outlet, posting.outlet, posting.reference));
  // "Bar Beverage" may be a restaurant's line, so a description only hints.
  const isHinted = ({ outlet }: OpenCheck): boolean =>
    named.includes(outlet) || isNamedIn(outlet, posting.description);
  const distance = (check: OpenCheck): number[] => [
    -(isHinted(check) ? check.outlet.length : 0),
    roomsSigning(check).some((room) => isSameNumber(room, posting.room)) ? 0 : 1,
    daysBetween(check.date, posting.date),
    check.dueMinor - totalOf(check.postings) === posting.amountMinor ? 0 : 1,
  ];
  return candidates
    .filter(({ outlet }) => named.length === 0 || named.includes(outlet))
    .filter((check) => check.date <= posting.date && isInTime(posting, check))
    .sort((a, b) => compareInOrder(distance(a), distance(b)))[0];
}

function isInTime(posting: Posting, { date, fixes }: RoomCheck): boolean {
  return (
    daysBetween(date, posting.date) <= LATE_POSTING_DAYS ||
    fixes.some(({ lastDate }) => posting.date <= lastDate)
  );
}

function roomsSigning({ payments, fixes }: RoomCheck): string[] {
  return [...payments.flatMap(({ room }) => room ?? []), ...roomsOf(fixes)];
}

function compareInOrder(a: readonly number[], b: readonly number[]): number {
  return a.map((value, index) => value - (b[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

/** A line that was routed to another folio still names the room that signed. */
function isOnOtherRoom(check: RoomCheck): boolean {
  const { payments, postings, dueMinor } = check;
  const corrected = correctedRoom(check);
  // Where the POS names no room, a fix for a part says nothing of where the rest belongs.
  const hasRoom = payments.some(({ room }) => room !== null);
  const signed = corrected === undefined ? (hasRoom ? roomsSigning(check) : []) : [corrected];
  const isElsewhere = ({ room, reference }: Posting): boolean =>
    room !== null && !signed.some((own) => isSameNumber(own, room) || isNamedIn(own, reference));
  return dueMinor !== 0 && signed.length > 0 && totalOf(postings.filter(isElsewhere)) !== 0;
}
