// What only a person can settle in Stripe. It waits on the to-post list, since a group need not have a webhook.

import type { JobContext } from "../../engine/jobs/job.ts";
import type { Change } from "../../engine/store/database.ts";
import type { Booking } from "../bookings/index.ts";
import { MONEY_RULES, newRequest, type RequestKind, Requests } from "../requests/index.ts";
import { alert, asStripe } from "./bill.ts";

export const CHECK_KIND: RequestKind = {
  kind: "payment_check",
  name: "Payment to check",
  ...MONEY_RULES,
  toPost: {
    status: "To check in Stripe",
    instruction:
      "Find the payment in Stripe by this booking's id, and deal with it there. Then say here what came of it.",
    referenceLabel: "What came of it",
    button: "Mark checked",
    done: "Checked",
  },
};

export function askToCheck(
  booking: Booking,
  what: string,
  context: Pick<JobContext, "services" | "scope" | "now">,
): Change[] {
  const { services, scope, now } = context;
  const { groupId, bookingId, hotel } = booking;
  const ask = { kind: CHECK_KIND.kind, details: `${what}.`, amountMinor: null, status: "approved" } as const;
  const item = newRequest(hotel, ask, { caller: asStripe(groupId), now });
  return [
    ...new Requests({ scope, features: services.features }).add({ ...item, bookingId, grantedAt: now }),
    alert(booking, what, scope),
  ];
}
