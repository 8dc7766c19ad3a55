import { z } from "zod";
import { maskCards } from "../../../engine/guard/cards.ts";
import type { Change } from "../../../engine/store/database.ts";
import { MAX_AMOUNT } from "../../../engine/tools/arguments.ts";
import { defineWrite, type ToolContext } from "../../../engine/tools/define.ts";
import { toMinor } from "../../../kernel/amounts.ts";
import { localTime } from "../../../kernel/dates.ts";
import { formatAmount, formatMoney, type Money, money } from "../../../kernel/money.ts";
import { conflict, denied, invalid } from "../../../kernel/refusal.ts";
import { type Booking, bookingArguments } from "../../bookings/index.ts";
import { PAYMENT_METHODS, totalOf } from "../rules/reservations.ts";
import { type Payment, Reservations, type Reserved, receivedOn } from "../store/reservations.ts";
import {
  findReservation,
  refOf,
  replayReservation,
  reservationFields,
  valuesWithRefunds,
} from "./reservation-view.ts";

type Bill = Reserved & { readonly booking: Booking };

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
    "Confirms a booking. on_arrival: the guest pays at the hotel, where it allows that. recorded: staff enter a payment taken on the hotel's own terminal. It charges no card: never ask for or send a card number.",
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
  output: reservationFields,
  example: { booking_id: "BK-7002", method: "on_arrival" },

  async plan({ method, amount, reference, ...named }, context) {
    const { scope, caller } = context;
    if (method === "recorded" && caller.guest !== null) {
      throw denied`Only staff can record a payment. Pay at the hotel's desk, or use on_arrival.`;
    }
    const bill = await findReservation(named, context);
    const { booking } = bill;
    requirePayable(bill, amount);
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
      output: await valuesWithRefunds({ ...booking, ...confirmed }, paid, context),
      changes: [
        ...withinCap,
        new Reservations(scope).stillLive(booking),
        ...new Reservations(scope).amend(booking, confirmed, { paymentMethod: method }),
        ...taken.flatMap((payment) => new Reservations(scope).addPayment(booking, payment)),
      ],
    };
  },

  replay: replayReservation,
});

/** References are written with more kinds of separator than prose is. */
function holdsCardNumber(reference: string): boolean {
  return [reference, reference.replace(/[^\p{L}\p{N}]+/gu, "-")].some((text) => maskCards(text) !== text);
}

function requirePayable(bill: Bill, amount: number | undefined): void {
  const { status } = bill.booking;
  const due = dueOn(bill);
  if (status === "lapsed")
    throw conflict`This booking's hold has lapsed, so it cannot be paid. Search and book again.`;
  if (status !== "pending" && status !== "confirmed")
    throw conflict`This booking is ${status}, so it cannot be paid.`;
  if (status === "confirmed" && due.amountMinor === 0)
    throw conflict`This booking is already confirmed, and nothing is due.`;
  if (amount !== undefined && toMinor(amount, due.currency) !== due.amountMinor) {
    throw invalid`The amount must equal what is due, ${formatMoney(due)}. Nothing was changed.`;
  }
}

function requireOnArrival(bill: Bill, reference: string | undefined): void {
  const { booking, reservation } = bill;
  if (reference !== undefined)
    throw invalid`on_arrival takes no reference. Leave it out, or have staff use recorded.`;
  if (booking.status === "confirmed")
    throw conflict`This booking is already confirmed. Staff record what is due once it is paid.`;
  if (dueOn(bill).amountMinor === 0) return;
  if (reservation.kind !== "stay")
    throw invalid`A ${reservation.kind} cannot be paid on arrival. The hotel's staff must take the payment.`;
  if (!booking.hotel.payOnArrival)
    throw invalid`This hotel does not allow paying on arrival. Its staff must take the payment.`;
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

function dueOn(bill: Bill): Money {
  return money(Math.max(totalOf(bill.reservation) - receivedOn(bill), 0), bill.booking.hotel.currency);
}
