import type { Actor } from "../../kernel/caller.ts";
import type { Role } from "../../kernel/roles.ts";
import { type Sentence, say } from "../../kernel/sentence.ts";
import type { BookingStatus } from "../bookings/index.ts";
import type { CreditLimit, CreditLimits } from "../hotels/index.ts";

/** Granted, unreversed credits so far. */
export interface CreditsSoFar {
  /** On this booking, by anyone. */
  readonly onBookingMinor: number;
  /** By this person, at this hotel, on this business day. */
  readonly todayMinor: number;
  /** Refunds on this booking. They count against its total, and against nobody's limit. */
  readonly refundedMinor: number;
}

/** What has been given back on the booking, which never passes its total. */
export function givenBack(soFar: Pick<CreditsSoFar, "onBookingMinor" | "refundedMinor">): number {
  return soFar.onBookingMinor + soFar.refundedMinor;
}

/** The most that one more credit may be under this limit. */
export function headroom(limit: CreditLimit, soFar: CreditsSoFar): number {
  const left = Math.min(limit.perBookingMinor - soFar.onBookingMinor, limit.perDayMinor - soFar.todayMinor);
  return Math.max(0, left);
}

/** Why a credit of any size must be decided by a person in the console. */
export type CreditHold = "total_unknown" | "booking_not_live" | "suspect_text";

export const HOLD_REASONS: Readonly<Record<CreditHold, Sentence>> = {
  total_unknown: say`The booking's total is unknown.`,
  booking_not_live: say`The booking is unpaid, cancelled or lapsed.`,
  suspect_text: say`Text on the booking looks like an instruction to an assistant, and no manager has cleared it.`,
};

const NOT_LIVE: readonly BookingStatus[] = ["pending", "cancelled", "lapsed"];

export function holdOn(
  booking: { status: BookingStatus; totalMinor: number | null },
  hasSuspectText: boolean,
): CreditHold | null {
  if (hasSuspectText) return "suspect_text";
  if (NOT_LIVE.includes(booking.status)) return "booking_not_live";
  return booking.totalMinor === null ? "total_unknown" : null;
}

/** All that decides one credit. */
export interface CreditCase {
  readonly amountMinor: number;
  readonly totalMinor: number | null;
  readonly soFar: CreditsSoFar;
  readonly hold: CreditHold | null;
  readonly limits: CreditLimits;
  readonly isConsoleOnly: boolean;
  readonly askedBy: string;
  readonly askedRole: Role;
  /** A manager who has clicked, and still is one. */
  readonly agreedBy: string | null;
}

/** An assistant asks for a credit or approves one. Only a person clicks. */
export type CreditAct = "ask" | "approve" | "click";

export type CreditDecision =
  | { readonly outcome: "above_total" }
  /** `limit` is what it must stay within. Two managers together have none. */
  | { readonly outcome: "grant"; readonly status: "issued" | "approved"; readonly limit: CreditLimit | null }
  /** The first of two clicks. */
  | { readonly outcome: "agree" }
  | { readonly outcome: "wait"; readonly why: Sentence };

/** The one place where a credit is decided, however it is asked for or approved. */
export function decideCredit(
  credit: CreditCase,
  act: CreditAct,
  { personId, role }: Pick<Actor, "personId" | "role">,
): CreditDecision {
  const { amountMinor, totalMinor, soFar, hold, agreedBy } = credit;
  if (totalMinor !== null && givenBack(soFar) + amountMinor > totalMinor) return { outcome: "above_total" };

  const limit = act === "click" ? credit.limits.manager : assistantLimit(credit, role);
  const isWithin = amountMinor <= headroom(limit, soFar);
  const isOwn = credit.askedBy === personId;
  const grant = { outcome: "grant", status: role === "manager" ? "approved" : "issued", limit } as const;
  const wait = (why: Sentence): CreditDecision => ({ outcome: "wait", why });

  if (act === "ask") {
    if (hold) return wait(HOLD_REASONS[hold]);
    return isWithin ? grant : wait(say`It is beyond your limit for this booking or this day.`);
  }
  if (role !== "manager") return wait(say`A manager must decide.`);
  if (act === "click") {
    if (agreedBy === personId) return wait(say`You have agreed. A second manager must approve it.`);
    if (agreedBy !== null) return { ...grant, limit: null };
    if (!isWithin) return { outcome: "agree" };
    return isOwn ? wait(say`Nobody approves their own credit alone. Another manager must decide.`) : grant;
  }
  if (isOwn) return wait(say`Nobody approves their own credit.`);
  if (hold) return wait(HOLD_REASONS[hold]);
  if (credit.isConsoleOnly) return wait(say`This hotel approves credits only in the console.`);
  // What was beyond one manager stays in the console, even if this one has room for it.
  return isWithin && agreedBy === null && credit.askedRole !== "manager"
    ? grant
    : wait(say`This is beyond one manager's limit. Two managers must agree.`);
}

/** What an assistant may grant by itself. Where approvals are console-only, a manager's has the desk's limit. */
export function assistantLimit(
  { limits, isConsoleOnly }: Pick<CreditCase, "limits" | "isConsoleOnly">,
  role: Role,
): CreditLimit {
  return role === "manager" && !isConsoleOnly ? limits.manager : limits.desk;
}
