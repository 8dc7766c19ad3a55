// A fee that staff agree when they complete a service. It is granted at once, and waits only to be posted.

import type { ToolContext } from "../../../engine/tools/define.ts";
import { toMinor } from "../../../kernel/amounts.ts";
import { formatAmount, money } from "../../../kernel/money.ts";
import { conflict, denied } from "../../../kernel/refusal.ts";
import { Bookings } from "../../bookings/index.ts";
import { feeLimitAt } from "../../hotels/index.ts";
import { approvedBy, newRequest } from "../filing.ts";
import { kindOf, MONEY_RULES, POST_IN_PMS, type RequestKind } from "../kind.ts";
import type { Move } from "../moving.ts";
import { COUNTED_STATUSES } from "../statuses.ts";
import { type HotelRequest, Requests } from "../store/requests.ts";
import { bookingOf } from "../tools/find-request.ts";
import { amountOf } from "../tools/request-view.ts";

export const FEE_KINDS: readonly RequestKind[] = [
  {
    kind: "service_fee",
    name: "Service fee",
    ...MONEY_RULES,
    see: ["guest", ...MONEY_RULES.see],
    undoneBy: "fee_reversal",
    onFolio: async ({ requestId, bookingId, amountMinor }) => ({
      bookingId: bookingId ?? "",
      amountMinor: amountMinor ?? 0,
      text: `Service fee ${requestId}`,
    }),
  },
  {
    kind: "fee_reversal",
    name: "Undo a service fee",
    ...MONEY_RULES,
    toPost: {
      ...POST_IN_PMS,
      status: "To undo in the PMS",
      instruction: "Take the fee off the folio in the PMS, then enter that posting's reference here.",
    },
  },
];

export async function planFee(service: HotelRequest, fee: number, context: ToolContext): Promise<Move> {
  const booking = await bookingOf(service, context);
  const { hotel } = booking;
  const amountMinor = toMinor(fee, hotel.currency);
  const limit = money(feeLimitAt(hotel), hotel.currency);
  if (["cancelled", "lapsed", "no_show"].includes(booking.status))
    throw conflict`This booking is ${booking.status}, so no fee is charged and nothing was changed.`;
  const fees = (await new Requests(context).onBooking(booking)).filter(
    ({ kind, status }) => kind === "service_fee" && COUNTED_STATUSES.includes(status),
  );
  if (fees.reduce((sum, other) => sum + (other.amountMinor ?? 0), amountMinor) > limit.amountMinor)
    throw denied`This hotel allows fees of at most ${limit} on a booking, so nothing was changed. Complete it without one, and charge the fee in the PMS.`;
  const details = `For ${kindOf(service, context).name.toLowerCase()} ${service.requestId}.`;
  const draft = newRequest(hotel, { kind: "service_fee", details, amountMinor, status: "approved" }, context);
  const request = {
    ...draft,
    ...approvedBy(hotel, context),
    bookingId: booking.bookingId,
    follows: service.requestId,
  };
  context.note({
    amount: formatAmount(amountOf(request)),
    currency: hotel.currency,
    target: request.requestId,
  });
  const bookings = new Bookings(context.scope);
  return {
    request,
    changes: [bookings.unchanged(booking), bookings.touch(booking), ...new Requests(context).add(request)],
  };
}
