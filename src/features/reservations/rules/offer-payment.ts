import { stripeAmount } from "../../../connectors/stripe/amounts.ts";
import { money } from "../../../kernel/money.ts";
import { joinSentences, type Sentence, say } from "../../../kernel/sentence.ts";
import type { PaymentMethod, ReservationKind } from "./reservations.ts";

interface Seller {
  readonly currency: string;
  readonly paysByLink: boolean;
  readonly payOnArrival: boolean;
}

const WAYS: Readonly<Record<PaymentMethod, Sentence>> = {
  link: say`online by a payment link`,
  on_arrival: say`on arrival`,
  recorded: say`through the hotel's staff`,
};

/** Staff can always take the money. */
export function paymentMethodsOf(kind: ReservationKind, hotel: Seller, dueMinor: number): PaymentMethod[] {
  const isChargeable = stripeAmount(money(dueMinor, hotel.currency)) !== undefined;
  return [
    ...(hotel.paysByLink && isChargeable ? (["link"] as const) : []),
    ...(hotel.payOnArrival && kind === "stay" ? (["on_arrival"] as const) : []),
    "recorded",
  ];
}

export function howToPay(kind: ReservationKind, hotel: Seller, dueMinor: number): Sentence {
  const ways = paymentMethodsOf(kind, hotel, dueMinor).map((method) => WAYS[method]);
  return ways.length > 1
    ? say`It can be paid ${joinSentences(ways, ", or ")}.`
    : say`It can be paid only ${WAYS.recorded}, so a guest must contact the hotel.`;
}

export function nextStepOnHold(kind: ReservationKind, hotel: Seller, totalMinor: number | null): Sentence {
  if (totalMinor === 0) {
    return say`It is only held, and nothing is due. Confirm it with pay_booking (method on_arrival) before the hold ends.`;
  }
  const own = paymentMethodsOf(kind, hotel, totalMinor ?? 0).filter((method) => method !== "recorded");
  const step =
    own.length > 0
      ? say`Confirm it with pay_booking (method ${own.join(" or ")})`
      : say`Staff confirm it with pay_booking (method recorded)`;
  return say`It is only held. ${howToPay(kind, hotel, totalMinor ?? 0)} ${step} before the hold ends.`;
}
