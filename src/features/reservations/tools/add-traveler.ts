import type { Change } from "../../../engine/store/database.ts";
import { defineWrite, type ToolContext } from "../../../engine/tools/define.ts";
import { refOf } from "../../../kernel/caller.ts";
import { formatAmount, money } from "../../../kernel/money.ts";
import { conflict, denied } from "../../../kernel/refusal.ts";
import { type Booking, bookingArguments } from "../../bookings/index.ts";
import { discountOf } from "../rules/coupons.ts";
import { hasDeparted, isPast } from "../rules/offers.ts";
import { MAX_GUEST_PARTY, totalOf } from "../rules/reservations.ts";
import { Coupons } from "../store/coupons.ts";
import { Inventory, type Journey } from "../store/inventory.ts";
import { type Reservation, Reservations, type Reserved, receivedOn } from "../store/reservations.ts";
import {
  findReservation,
  replayReservation,
  reservationFields,
  valuesWithRefunds,
} from "./reservation-view.ts";
import { takeSeat, travelerArguments } from "./travelers.ts";

/** Room for one more traveler, and the booking's price with them. */
interface Place {
  /** null for a stay. */
  readonly journey: Journey | null;
  readonly price: Pick<Reservation, "priceMinor" | "discountMinor">;
  readonly preconditions: readonly Change[];
}

export const addTraveler = defineWrite({
  name: "add_traveler",
  title: "Add a traveler",
  description:
    "Adds a person to a booking, within the room's capacity or the seats left. On a flight or train it adds a fare, so do it before payment.",
  toolset: "reservations",
  listedWith: ["allotments", "journeys"],
  permission: "bookings:create",
  tier: 2,
  refusals: ["not_found", "conflict"],
  input: { ...bookingArguments, ...travelerArguments },
  output: reservationFields,
  example: { booking_id: "BK-7002", traveler_name: "Chidi Okafor" },

  async plan({ traveler_name, traveler_email, seat, ...named }, context) {
    const { scope } = context;
    const { booking, ...reserved } = await findReservation(named, context);
    if (booking.status !== "pending" && booking.status !== "confirmed") {
      throw conflict`This booking is ${booking.status}, so it takes no more travelers.`;
    }
    const findPlace = reserved.reservation.kind === "stay" ? placeInRoom : placeAboard;
    const place = await findPlace(booking, reserved, context);
    const seating = takeSeat(place.journey, seat, context);

    const position = reserved.travelers.length;
    const traveler = { position, name: traveler_name, email: traveler_email ?? null, seat: seating.seat };
    const travelers = [...reserved.travelers, traveler];
    const reservation = { ...reserved.reservation, ...place.price };
    const amended = {
      totalMinor: totalOf(reservation),
      // A traveler who is named may be one of the children.
      adults: Math.max(booking.adults ?? 0, travelers.length - (booking.children ?? 0)),
    };
    const { currency } = booking.hotel;
    context.note({ amount: formatAmount(money(amended.totalMinor, currency)), currency });
    return {
      ref: refOf(booking),
      output: await valuesWithRefunds(
        { ...booking, ...amended },
        { ...reserved, reservation, travelers },
        context,
      ),
      changes: [
        new Reservations(scope).stillLive(booking),
        ...place.preconditions,
        ...seating.preconditions,
        ...new Reservations(scope).amend(booking, amended, place.price),
        new Reservations(scope).addTraveler(booking, traveler),
      ],
    };
  },

  replay: replayReservation,
});

/** It needs no precondition: only the booking's own travelers share the room, and each raises its revision. */
function placeInRoom(booking: Booking, { reservation, travelers }: Reserved, { now }: ToolContext): Place {
  const { capacity, priceMinor, discountMinor } = reservation;
  if (isPast(booking.checkOut, booking.hotel, now)) throw conflict`This stay is over.`;
  if (capacity !== null && travelers.length >= capacity) {
    throw conflict`The room is full: it takes ${capacity}. Book another room.`;
  }
  return { journey: null, price: { priceMinor, discountMinor }, preconditions: [] };
}

async function placeAboard(booking: Booking, reserved: Reserved, context: ToolContext): Promise<Place> {
  const { scope, caller, now } = context;
  const { reservation, travelers } = reserved;
  if (booking.status !== "pending" || receivedOn(reserved) > 0 || reservation.overrideMinor !== null) {
    throw conflict`Another traveler would add a fare, and this booking's total is settled. Make them a booking of their own.`;
  }
  if (caller.guest !== null && travelers.length >= MAX_GUEST_PARTY) {
    throw denied`A guest can book for at most ${MAX_GUEST_PARTY} travelers. Ask the hotel's front desk about a larger party.`;
  }
  const journey = await new Inventory(scope).journey(booking.hotel, reservation.item);
  if (journey?.date !== booking.checkIn || hasDeparted(journey, booking.hotel, now)) {
    throw conflict`This ${reservation.kind} is no longer for sale.`;
  }
  if (journey.seatsLeft === 0) throw conflict`This ${reservation.kind} has no seats left.`;

  // The fare that was held, whatever the journey costs by now.
  const priceMinor = reservation.priceMinor + reservation.priceMinor / travelers.length;
  const discountMinor = await discountAt(priceMinor, booking, reservation, context);
  const preconditions = [
    new Inventory(scope).journeyIsAsRead(journey),
    new Inventory(scope).seatsAreFree(journey, 1),
  ];
  return { journey, price: { priceMinor, discountMinor }, preconditions };
}

/** A percentage follows the price, unless an import has changed the coupon since it was applied. */
async function discountAt(
  priceMinor: number,
  { hotel }: Booking,
  before: Reservation,
  { scope }: ToolContext,
): Promise<number> {
  const coupon =
    before.couponCode === null ? undefined : await new Coupons(scope).find(hotel, before.couponCode);
  const follows = coupon?.percent && discountOf(coupon, before.priceMinor) === before.discountMinor;
  return follows ? discountOf(coupon, priceMinor) : before.discountMinor;
}
