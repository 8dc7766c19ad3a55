// What the approvers of refunds, cancellations and new totals share.
import type { Change } from "../../../engine/store/database.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { approvedBy } from "../../requests/filing.ts";
import type { Approval, Proposal } from "../../requests/review.ts";
import type { Account } from "./balance.ts";

export function basisOf({ booking, soFar, receivedMinor }: Account): Proposal["basis"] {
  return [booking.revision, soFar.onBookingMinor, soFar.refundedMinor, receivedMinor];
}

/** Staff carry it out in the PMS. Raising the revision makes a rival approval look again. */
export function toPost(account: Account, context: ToolContext): Approval {
  const { bookings, credits } = context.store;
  const { booking, soFar } = account;
  return {
    outcome: approvedBy(booking.hotel, context),
    changes: [bookings.unchanged(booking), ...credits.unchanged(booking, soFar), bookings.touch(booking)],
  };
}

/** The click itself carries out `amendment`, so nothing is left to post. */
export function applied(amendment: readonly Change[], account: Account, context: ToolContext): Approval {
  const { store, caller, now } = context;
  const { booking, soFar } = account;
  return {
    outcome: {
      ...approvedBy(booking.hotel, context),
      status: "done",
      closedBy: caller.personId,
      closedAt: now,
    },
    changes: [
      store.reservations.stillLive(booking),
      ...store.credits.unchanged(booking, soFar),
      ...amendment,
    ],
  };
}
