import { z } from "zod";
import { maskCards } from "../../../engine/guard/cards.ts";
import type { Change } from "../../../engine/store/database.ts";
import { MAX_AMOUNT } from "../../../engine/tools/arguments.ts";
import { defineWrite, type ToolContext, type WritePlan } from "../../../engine/tools/define.ts";
import { everyone, nullable, sentence } from "../../../engine/tools/shapes.ts";
import { refOf } from "../../../kernel/caller.ts";
import { localTime } from "../../../kernel/dates.ts";
import { formatAmount, money } from "../../../kernel/money.ts";
import { conflict, denied, invalid } from "../../../kernel/refusal.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { type Booking, bookingArguments } from "../../bookings/index.ts";
import {
  findReservation,
  PAYMENT_METHODS,
  type Payment,
  paymentMethodsOf,
  planConfirmation,
  Reservations,
  type ReservationValues,
  receivedOn,
  reservationFields,
  valuesWithRefunds,
} from "../../reservations/index.ts";
import { type Bill, dueOn, isAwaited, isChargeable, payLinkOf, requirePayable } from "../rules.ts";

type Values = ReservationValues & { readonly payment_url: Sentence | null };

/** Confirming costs a guest nothing, so without this one could take a whole allotment. */
const MAX_UNPAID_STAYS = 5;

// In upper case, so that typing it another way does not make it another payment.
const referenceArgument = z
  .string()
  .trim()
  .normalize("NFKC")
  .toUpperCase()
  .min(1)
  .max(64)
  .refine(
    (reference) => !holdsCardNumber(reference),
    "this looks like a card number, which is never taken. Give the terminal's own reference",
  )
  .describe("For recorded: the terminal's reference.");

export const payBooking = defineWrite({
  name: "pay_booking",
  title: "Pay for a booking",
  description:
    "Pays for a held booking. link: gives payment_url, where the guest pays by card; the booking is confirmed only then. on_arrival: the guest pays at the hotel, where it allows that. recorded: staff enter a payment taken on the hotel's own terminal. Never ask for or send a card number.",
  toolset: "reservations",
  listedWith: ["allotments", "journeys"],
  permission: "bookings:pay",
  tier: 3,
  refusals: ["not_found", "conflict"],
  input: {
    ...bookingArguments,
    method: z.enum(PAYMENT_METHODS),
    amount: z.number().min(0).max(MAX_AMOUNT).optional().describe("If given, it must equal what is due."),
    reference: referenceArgument.optional(),
  },
  output: {
    ...reservationFields,
    payment_url: everyone(nullable(sentence), "For link: give it to the guest."),
  },
  example: { booking_id: "BK-7002", method: "on_arrival" },

  async plan({ method, amount, reference, ...named }, context) {
    const { scope, caller } = context;
    if (method === "recorded" && caller.guest !== null) {
      throw denied`Only staff can record a payment. Use link or on_arrival, or pay at the hotel's desk.`;
    }
    const bill = await findReservation(named, context);
    const { booking } = bill;
    requirePayable(bill, amount);
    if (method === "link") return planLink(bill, reference, context);
    if (method === "on_arrival") requireOnArrival(bill, reference);
    const withinCap = method === "on_arrival" ? await guestsCap(booking, context) : [];
    const taken = method === "recorded" ? await paymentsToRecord(bill, reference, context) : [];

    const confirmed = { status: "confirmed", holdExpiresAt: null } as const;
    const paid = {
      ...bill,
      reservation: { ...bill.reservation, paymentMethod: method },
      payments: [...bill.payments, ...taken],
    };
    const due = dueOn(bill);
    context.note({ detail: method, amount: formatAmount(due), currency: due.currency });
    return {
      ref: refOf(booking),
      output: {
        ...(await valuesWithRefunds({ ...booking, ...confirmed }, paid, context)),
        payment_url: null,
      },
      changes: [
        ...withinCap,
        new Reservations(scope).stillLive(booking),
        ...planConfirmation(booking, bill, method, context),
        ...taken.flatMap((payment) => new Reservations(scope).addPayment(booking, payment)),
      ],
    };
  },

  async replay(ref, context) {
    const [property, booking_id = "", method] = ref.split("/");
    const bill = await findReservation({ booking_id, property }, context);
    const isOpen =
      method === "link" && dueOn(bill).amountMinor > 0 && isAwaited(dueOn(bill).amountMinor, bill);
    return isOpen
      ? linkValues(bill, context)
      : { ...(await valuesWithRefunds(bill.booking, bill, context)), payment_url: null };
  },
});

/** Nothing changes until the guest goes on from the page. */
async function planLink(
  bill: Bill,
  reference: string | undefined,
  context: ToolContext,
): Promise<WritePlan<Values>> {
  const { booking } = bill;
  const due = dueOn(bill);
  if (reference !== undefined) throw invalid`link takes no reference. Leave it out.`;
  if (!booking.hotel.paysByLink) throw invalid`This hotel takes no payment by link. ${otherWay(bill)}`;
  if (due.amountMinor === 0) throw invalid`Nothing is due, so confirm it with on_arrival.`;
  if (!isChargeable(due))
    throw invalid`A card cannot be charged exactly ${due}, unless staff round the total. ${otherWay(bill)}`;
  context.note({ detail: "link", amount: formatAmount(due), currency: due.currency });
  return { ref: `${refOf(booking)}/link`, output: await linkValues(bill, context), changes: [] };
}

async function linkValues(bill: Bill, context: ToolContext): Promise<Values> {
  const { booking } = bill;
  const paid = money(receivedOn(bill), booking.hotel.currency);
  const standing =
    paid.amountMinor > 0
      ? say`${paid} is paid, and ${dueOn(bill)} is still to pay.`
      : say`It is not paid yet.`;
  return {
    ...(await valuesWithRefunds(booking, bill, context)),
    payment_url: context.link(...payLinkOf(booking, dueOn(bill).amountMinor, context.now)),
    next_step: say`${standing} The guest pays at payment_url, and get_booking then shows it.`,
  };
}

/** References are written with more kinds of separator than prose is. */
function holdsCardNumber(reference: string): boolean {
  return [reference, reference.replace(/[^\p{L}\p{N}]+/gu, "-")].some((text) => maskCards(text) !== text);
}

function requireOnArrival(bill: Bill, reference: string | undefined): void {
  const { booking, reservation } = bill;
  if (reference !== undefined)
    throw invalid`on_arrival takes no reference. Leave it out, or have staff use recorded.`;
  if (booking.status === "confirmed")
    throw conflict`This booking is already confirmed. Staff record what is due once it is paid.`;
  if (dueOn(bill).amountMinor === 0) return;
  if (reservation.kind !== "stay")
    throw invalid`A ${reservation.kind} cannot be paid on arrival. ${otherWay(bill)}`;
  if (!booking.hotel.payOnArrival)
    throw invalid`This hotel does not allow paying on arrival. ${otherWay(bill)}`;
}

async function guestsCap(
  { guestEmail, hotel }: Booking,
  { scope, caller, now }: ToolContext,
): Promise<Change[]> {
  if (caller.guest === null || guestEmail === null) return [];
  const today = localTime(now, hotel.timeZone).date;
  if ((await new Reservations(scope).unpaidStaysOf(guestEmail, today)) >= MAX_UNPAID_STAYS) {
    throw conflict`You already have ${MAX_UNPAID_STAYS} stays to pay on arrival. The hotel's staff can confirm more.`;
  }
  return [new Reservations(scope).unpaidStaysFewerThan(guestEmail, today, MAX_UNPAID_STAYS)];
}

/** None when nothing is due, since the terminal then took nothing. */
async function paymentsToRecord(
  bill: Bill,
  reference: string | undefined,
  { scope, caller, now }: ToolContext,
): Promise<Payment[]> {
  const { amountMinor } = dueOn(bill);
  if (amountMinor === 0) return [];
  if (reference === undefined)
    throw invalid`A recorded payment needs reference, from the terminal's receipt.`;
  if (await new Reservations(scope).isReferenceUsed(bill.booking, reference)) {
    throw conflict`This hotel has already recorded a payment with that reference. Check the terminal's receipt.`;
  }
  return [{ reference, amountMinor, recordedBy: caller.personId, recordedAt: now }];
}

/** Names only a method that would be taken. */
function otherWay(bill: Bill): Sentence {
  const { booking, reservation } = bill;
  const methods = paymentMethodsOf(reservation.kind, booking.hotel, dueOn(bill).amountMinor);
  if (methods.includes("link")) return say`Use the method link.`;
  return methods.includes("on_arrival") && booking.status === "pending"
    ? say`Use on_arrival.`
    : say`The hotel's staff must take the payment.`;
}
