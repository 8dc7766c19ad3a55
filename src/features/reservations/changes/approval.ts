// What the approvers of refunds, cancellations and new totals share.
import type { Change } from "../../../engine/store/database.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { Bookings } from "../../bookings/index.ts";
import { Credits } from "../../credits/index.ts";
import { type Approval, approvedBy, type Review } from "../../requests/index.ts";
import { Reservations } from "../store/reservations.ts";
import type { Balance } from "./balance.ts";

export function basisOf({ booking, soFar, receivedMinor, isDisputed }: Balance): Review["basis"] {
  return [booking.revision, soFar.onBookingMinor, soFar.refundedMinor, receivedMinor, Number(isDisputed)];
}

/** Staff carry it out in the PMS. Raising the revision makes a rival approval look again. */
export function toPost(balance: Balance, context: ToolContext, more: readonly Change[] = []): Approval {
  const bookings = new Bookings(context.scope);
  const { booking, soFar } = balance;
  return {
    outcome: approvedBy(booking.hotel, context),
    changes: [
      bookings.unchanged(booking),
      ...new Credits(context.scope).unchanged(booking, soFar),
      ...more,
      bookings.touch(booking),
    ],
  };
}

export function isInPms({ reserved }: Balance): boolean {
  return reserved?.reservation.pmsBookingId !== null;
}

/** The click itself carries out `amendment`, so nothing is left to post unless the PMS has the stay. */
export function applied(amendment: readonly Change[], balance: Balance, context: ToolContext): Approval {
  if (isInPms(balance)) return toPost(balance, context, amendment);
  const { scope, caller, now } = context;
  const { booking, soFar } = balance;
  return {
    outcome: {
      ...approvedBy(booking.hotel, context),
      status: "done",
      closedBy: caller.personId,
      closedAt: now,
    },
    changes: [
      new Reservations(scope).stillLive(booking),
      ...new Credits(scope).unchanged(booking, soFar),
      ...amendment,
    ],
  };
}
