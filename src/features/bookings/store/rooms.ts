import { and, eq, gt, gte, lt, lte, ne, notInArray, or, type SQL, sql } from "drizzle-orm";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { addDays, businessDate } from "../../../kernel/dates.ts";
import { bookings } from "../schema.ts";
import { type Booking, EFFECTIVE_STATUS, isLive } from "./bookings.ts";

/** A stay as its room sees it. It says nothing of the guest, so a rule may read it whoever is calling. */
export interface Occupancy {
  readonly checkIn: string;
  readonly checkOut: string;
}

export interface KnownRoom {
  readonly room: string;
  readonly roomType: string | null;
  readonly isFree: boolean;
}

/** We have no list of a hotel's rooms, so they are those that its recent and coming bookings name. */
const REMEMBERED_DAYS = 60;

/** The rooms of one booking's hotel, as the other bookings hold them. */
export class Rooms extends ScopedStore {
  /** The stays that touch these dates in the booking's room, the day of leaving included. */
  sharing(booking: Booking, { checkIn, checkOut }: Occupancy): Promise<Occupancy[]> {
    const isInRoom = sql`ltrim(${bookings.room}, '0') = ltrim(${booking.room}, '0') COLLATE NOCASE`;
    const where = and(
      this.#atHotel(booking, checkIn),
      isInRoom,
      lte(bookings.checkIn, checkOut),
      this.#holdsRoom(booking),
    );
    return this.db.all(
      sql`SELECT check_in AS checkIn, check_out AS checkOut FROM ${bookings} INDEXED BY bookings_by_departure WHERE ${where}`,
    );
  }

  /** Each with whether it is free on these nights. */
  async known(booking: Booking, { checkIn, checkOut }: Occupancy): Promise<KnownRoom[]> {
    const today = businessDate(this.now, booking.hotel);
    const isBooked = and(
      lt(bookings.checkIn, checkOut),
      gt(bookings.checkOut, checkIn),
      ne(bookings.status, "checked_out"),
    );
    const hasOverstayed = and(eq(bookings.status, "in_house"), eq(bookings.checkOut, addDays(today, -1)));
    const overlaps = checkIn <= today ? or(isBooked, hasOverstayed) : isBooked;
    const rooms = await this.db.all<Omit<KnownRoom, "isFree"> & { taken: number }>(sql`
      SELECT room, max(room_type) AS roomType, max(iif(${overlaps}, ${this.#holdsRoom(booking)}, 0)) AS taken
      FROM ${bookings} INDEXED BY bookings_by_departure
      WHERE ${this.#atHotel(booking, addDays(today, -REMEMBERED_DAYS))} AND room IS NOT NULL GROUP BY room`);
    return rooms.map(({ taken, ...room }) => ({ ...room, isFree: !taken }));
  }

  #atHotel({ propertyId }: Booking, leavingFrom: string): SQL {
    return this.own(bookings, eq(bookings.propertyId, propertyId), gte(bookings.checkOut, leavingFrom));
  }

  #holdsRoom({ bookingId }: Booking): SQL | undefined {
    return and(
      ne(bookings.bookingId, bookingId),
      isLive(this.now),
      notInArray(EFFECTIVE_STATUS, ["cancelled", "no_show"]),
    );
  }
}
