// The demo guest's two bookings that were made here, which no file can bring in.
import { z } from "zod";
import {
  defineOperation,
  OPERATOR,
  type OperationContext,
  perform,
  type Requester,
} from "../../engine/pipeline/operation.ts";
import type { Change, GroupDatabase } from "../../engine/store/database.ts";
import { People } from "../../features/access/index.ts";
import { Bookings, searchTermsOf } from "../../features/bookings/index.ts";
import { hotelsOf } from "../../features/hotels/index.ts";
import { NO_TERMS, Reservations } from "../../features/reservations/index.ts";
import { toMinor } from "../../kernel/amounts.ts";
import type { BookingRef } from "../../kernel/caller.ts";
import { refOf } from "../../kernel/caller.ts";
import { addDays, DAY_MS, later, localTime } from "../../kernel/dates.ts";
import { notFound } from "../../kernel/refusal.ts";
import { KEY_HOLDERS } from "../groups.ts";
import { demoAllotments } from "../stock.ts";

export interface DemoReservation extends BookingRef {
  readonly roomType: string;
  readonly capacity: number;
  /** In days from today. */
  readonly arrives: number;
  readonly nights: number;
  /** The terminal's reference. Without one the booking is pending. */
  readonly paidBy: string | null;
}

// biome-ignore format: a row for each stay
const DEMO_RESERVATIONS: readonly DemoReservation[] = [
  { bookingId: "BK-7001", propertyId: "beach-resort", roomType: "Ocean King", capacity: 3, arrives: 21, nights: 3, paidBy: "POS-48211" },
  { bookingId: "BK-7002", propertyId: "beach-resort", roomType: "Garden Queen", capacity: 2, arrives: 45, nights: 2, paidBy: null },
];

/** What the stay's nights are on sale for. */
function priceOf({ propertyId, roomType, nights }: DemoReservation, checkIn: string): number {
  const onSale = demoAllotments(propertyId, checkIn).filter((night) => night.room_type === roomType);
  return onSale.slice(0, nights).reduce((sum, night) => sum + Number(night.rate), 0);
}

const NO_REDUCTIONS = { couponCode: null, discountMinor: 0, points: 0, pointsMinor: 0, overrideMinor: null };

const addReservation = defineOperation({
  name: "demo.reserve",
  who: OPERATOR,
  input: { stay: z.custom<DemoReservation>() },
  async run({ stay }, context) {
    context.note({ property: stay.propertyId, bookings: [refOf(stay)] });
    const isThere = await new Bookings(context.scope).find(stay);
    return { result: null, changes: isThere ? [] : await reserve(stay, context) };
  },
});

/** Adds those that these hotels do not have yet. */
export async function addDemoReservations(requester: Requester, hotels: readonly string[]): Promise<void> {
  for (const stay of DEMO_RESERVATIONS) {
    if (hotels.includes(stay.propertyId)) await perform(requester, addReservation, { stay });
  }
}

async function reserve(stay: DemoReservation, { database, scope, now }: OperationContext): Promise<Change[]> {
  const { propertyId, bookingId, roomType, capacity, arrives, nights, paidBy } = stay;
  const hotel = await hotelsOf(database).find(propertyId);
  if (hotel === undefined) throw notFound`The demo has no hotel ${propertyId}.`;
  const { name, email } = KEY_HOLDERS.guest;
  const checkIn = addDays(localTime(now, hotel.timeZone).date, arrives);
  const checkOut = addDays(checkIn, nights);
  const priceMinor = toMinor(priceOf(stay, checkIn), hotel.currency);
  const reservations = new Reservations(scope);
  const changes = reservations.add(
    {
      propertyId,
      bookingId,
      checkIn,
      checkOut,
      roomType,
      guestName: name,
      guestEmail: email,
      adults: 1,
      status: paidBy ? "confirmed" : "pending",
      // Far longer than a real hold, so that there is a pending booking to try things on.
      holdExpiresAt: paidBy ? null : later(now, (arrives - 1) * DAY_MS),
      totalMinor: priceMinor,
      searchTerms: searchTermsOf({ guestName: name, room: "", reference: "" }),
    },
    {
      ...NO_REDUCTIONS,
      kind: "stay",
      item: roomType,
      endsOn: checkOut,
      capacity,
      priceMinor,
      paymentMethod: paidBy ? "recorded" : null,
      ...NO_TERMS,
      startedPayingAt: null,
      pmsBookingId: null,
      createdBy: await idOf(database, email),
      createdAt: now,
    },
    { position: 0, name, email, seat: null },
  );
  if (paidBy === null) return changes;
  const recordedBy = await idOf(database, KEY_HOLDERS.front_desk.email);
  return [
    ...changes,
    ...reservations.addPayment(stay, {
      reference: paidBy,
      amountMinor: priceMinor,
      recordedBy,
      recordedAt: now,
    }),
  ];
}

async function idOf(database: GroupDatabase, email: string): Promise<string> {
  const person = await new People(database).byEmail(email);
  // Someone may have tried out erasure on an earlier start.
  return person?.personId ?? "operator";
}
