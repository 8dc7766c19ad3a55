import { z } from "zod";
import type { Change } from "../../../engine/store/database.ts";
import { defineWrite, type ToolContext } from "../../../engine/tools/define.ts";
import { refOf } from "../../../kernel/caller.ts";
import { daysBetween, later } from "../../../kernel/dates.ts";
import { newId } from "../../../kernel/ids.ts";
import { formatAmount, money } from "../../../kernel/money.ts";
import { conflict, denied } from "../../../kernel/refusal.ts";
import { searchTermsOf } from "../../bookings/index.ts";
import { type Offer, offerIdArgument, resolveOffer } from "../offers.ts";
import { spendPoints } from "../points.ts";
import { HOLD_MS, MAX_GUEST_HOLDS, totalOf } from "../rules/reservations.ts";
import { type NewBooking, type Reservation, Reservations, type Traveler } from "../store/reservations.ts";
import {
  replayReservation,
  reservationFields,
  reservationValues,
  type ShownBooking,
} from "./reservation-view.ts";
import { takeSeat, travelerArguments } from "./travelers.ts";

export const createBooking = defineWrite({
  name: "create_booking",
  title: "Book an offer",
  description:
    "Holds an offer from a search for 30 minutes, as a pending booking that pay_booking confirms. A guest books only under their own email, which is the default.",
  toolset: "reservations",
  listedWith: ["allotments", "journeys"],
  permission: "bookings:create",
  tier: 2,
  refusals: ["not_found", "conflict"],
  input: {
    offer_id: offerIdArgument,
    ...travelerArguments,
    points: z
      .number()
      .int()
      .min(0)
      .max(1_000_000_000)
      .optional()
      .describe("The traveler's loyalty points to spend."),
  },
  output: reservationFields,
  example: { offer_id: "OFFER_ID", traveler_name: "Ada Okafor" },

  async plan({ offer_id, traveler_name, traveler_email, seat, points = 0 }, context) {
    const email = ownersEmail(traveler_email, context);
    const offer = await resolveOffer(offer_id, context);
    const { hotel, priceMinor } = offer;
    const seating = takeSeat(offer.journey, seat, context);
    const withinCap = await checkHolds(context);
    const spent = await spendPoints({ email, points, priceMinor, hotel }, context);

    const lead = { position: 0, name: traveler_name, email, seat: seating.seat };
    const reservation = reservationOf(offer, { points, pointsMinor: spent.valueMinor }, context);
    const totalMinor = totalOf(reservation);
    const booking = heldBooking(offer, lead, totalMinor, context);
    const { currency } = hotel;
    context.note({ booking: booking.bookingId, amount: formatAmount(money(totalMinor, currency)), currency });
    return {
      ref: refOf(booking),
      output: reservationValues(
        { ...booking, hotel },
        { reservation, travelers: [lead], payments: [] },
        { paidBackMinor: 0, pendingMinor: 0 },
        context,
      ),
      changes: [
        ...offer.preconditions,
        ...seating.preconditions,
        ...withinCap,
        ...spent.preconditions,
        ...new Reservations(context.scope).add(booking, reservation, lead),
      ],
    };
  },

  isOver: ({ status }) => status === "cancelled" || status === "lapsed",
  replay: replayReservation,
});

function ownersEmail(given: string | undefined, { caller: { guest } }: ToolContext): string | null {
  if (guest === null) return given ?? null;
  if (guest.kind !== "email") {
    throw denied`This connection is for one stay, and could never see a new booking. Ask the hotel's front desk to book it.`;
  }
  if (given !== undefined && given !== guest.email) {
    throw denied`A guest can book only as themselves. Leave traveler_email out, and name others with add_traveler.`;
  }
  return guest.email;
}

async function checkHolds({ caller: { guest }, scope, now }: ToolContext): Promise<Change[]> {
  if (guest?.kind !== "email") return [];
  if ((await new Reservations(scope).holdsOf(guest.email, now)) >= MAX_GUEST_HOLDS) {
    throw conflict`A guest can hold at most ${MAX_GUEST_HOLDS} unpaid bookings at once. Pay for one, or wait for its hold to end.`;
  }
  return [new Reservations(scope).holdsFewerThan(guest.email, MAX_GUEST_HOLDS)];
}

function reservationOf(
  { kind, item, checkOut, capacity, priceMinor, terms }: Offer,
  spent: Pick<Reservation, "points" | "pointsMinor">,
  { caller, now }: ToolContext,
): Reservation {
  return {
    kind,
    item,
    endsOn: checkOut,
    capacity,
    priceMinor,
    ...spent,
    couponCode: null,
    discountMinor: 0,
    overrideMinor: null,
    paymentMethod: null,
    ...terms,
    startedPayingAt: null,
    pmsBookingId: null,
    createdBy: caller.personId,
    createdAt: now,
  };
}

function heldBooking(
  offer: Offer,
  lead: Traveler,
  totalMinor: number,
  { now }: ToolContext,
): NewBooking & Omit<ShownBooking, "hotel"> {
  const { propertyId, checkIn, checkOut, adults } = offer;
  const isStay = offer.kind === "stay";
  return {
    bookingId: newId("BK"),
    propertyId,
    guestName: lead.name,
    guestEmail: lead.email,
    checkIn,
    checkOut,
    adults,
    children: isStay ? offer.children : null,
    roomType: isStay ? offer.item : null,
    // An average, as nights can differ. No total is ever worked out from it.
    rateMinor: isStay ? Math.round(offer.priceMinor / daysBetween(checkIn, checkOut)) : null,
    totalMinor,
    status: "pending",
    holdExpiresAt: later(now, HOLD_MS),
    searchTerms: searchTermsOf({ guestName: lead.name, room: null, reference: null }),
  };
}
