import { z } from "zod";
import type { Change } from "../../../engine/store/database.ts";
import { defineWrite, type ToolContext } from "../../../engine/tools/define.ts";
import { refOf } from "../../../kernel/caller.ts";
import { businessDate, localTime } from "../../../kernel/dates.ts";
import { formatAmount, money } from "../../../kernel/money.ts";
import { conflict, notFound } from "../../../kernel/refusal.ts";
import { type Booking, bookingArguments } from "../../bookings/index.ts";
import { Credits, givenBack } from "../../credits/index.ts";
import { discountOf, requireUsable } from "../rules/coupons.ts";
import { totalOf } from "../rules/reservations.ts";
import { Coupons } from "../store/coupons.ts";
import { type Reservation, Reservations } from "../store/reservations.ts";
import {
  findReservation,
  replayReservation,
  reservationFields,
  valuesWithRefunds,
} from "./reservation-view.ts";

export const applyCoupon = defineWrite({
  name: "apply_coupon",
  title: "Apply a coupon",
  description: "Takes a coupon off a pending booking's price. One to a booking, and only before payment.",
  toolset: "reservations",
  listedWith: ["allotments", "journeys"],
  permission: "bookings:create",
  tier: 2,
  refusals: ["not_found", "conflict"],
  input: {
    ...bookingArguments,
    code: z.string().trim().toUpperCase().min(1).max(64),
  },
  output: reservationFields,
  example: { booking_id: "BK-7002", code: "WELCOME10" },

  async plan({ code, ...named }, context) {
    const { scope, now } = context;
    const reserved = await findReservation(named, context);
    const { booking, reservation } = reserved;
    requireOpenToCoupon(booking, reservation);
    const coupon = await new Coupons(scope).find(booking.hotel, code);
    if (coupon === undefined) throw notFound`This hotel has no such coupon. Check the code.`;
    const { currency, timeZone } = booking.hotel;
    const { priceMinor } = reservation;
    requireUsable(coupon, { today: localTime(now, timeZone).date, priceMinor, currency });

    const applied = { couponCode: coupon.code, discountMinor: discountOf(coupon, priceMinor) };
    const discounted = { ...reservation, ...applied };
    const totalMinor = totalOf(discounted);
    if (totalMinor < 0) {
      throw conflict`This coupon is worth more than is left to pay, so points spent on the booking would be lost. Go on without it, or book again with fewer points.`;
    }
    const coversCredits = await checkCredits(booking, totalMinor, context);
    context.note({ amount: formatAmount(money(applied.discountMinor, currency)), currency });
    return {
      ref: refOf(booking),
      output: await valuesWithRefunds(
        { ...booking, totalMinor },
        { ...reserved, reservation: discounted },
        context,
      ),
      changes: [
        new Reservations(scope).stillLive(booking),
        new Coupons(scope).hasUseLeft(coupon),
        ...coversCredits,
        ...new Reservations(scope).amend(booking, { totalMinor }, applied),
      ],
    };
  },

  replay: replayReservation,
});

function requireOpenToCoupon({ status }: Booking, { couponCode, overrideMinor }: Reservation): void {
  if (status !== "pending")
    throw conflict`This booking is ${status}. A coupon goes only on a pending booking, before payment.`;
  if (couponCode !== null)
    throw conflict`This booking already has the coupon ${couponCode}, and takes only one.`;
  if (overrideMinor !== null) throw conflict`A manager has set this booking's total, so it takes no coupon.`;
}

/** A lower total must still cover what has been credited. */
async function checkCredits(
  booking: Booking,
  totalMinor: number,
  { scope, now }: ToolContext,
): Promise<Change[]> {
  const soFar = await new Credits(scope).soFar(booking, businessDate(now, booking.hotel));
  if (givenBack(soFar) > totalMinor)
    throw conflict`This coupon would take the total below the booking's credits. Go on without it.`;
  return new Credits(scope).staysWithinTotal({ ...booking, totalMinor }, 0);
}
