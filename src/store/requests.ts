import { and, eq, exists, type SQL, sql } from "drizzle-orm";
import type { BookingRef } from "../domain/booking.ts";
import type { Actor } from "../domain/caller.ts";
import { statusAt } from "../domain/requests.ts";
import { visibleBookings } from "./bookings.ts";
import { atHotels, type Change, type GroupDatabase, ONE_ROW_CHANGED, write } from "./database.ts";
import { bookings } from "./schema/hotels.ts";
import { requests } from "./schema/requests.ts";

export type HotelRequest = typeof requests.$inferSelect;
export type NewRequest = Omit<typeof requests.$inferInsert, "groupId">;

/** What became of a request. What was asked is not among these, so it cannot be edited. */
export type RequestOutcome = Partial<
  Pick<
    HotelRequest,
    | "status"
    | "agreedBy"
    | "grantedBy"
    | "grantedAt"
    | "grantedOn"
    | "closedBy"
    | "closedAt"
    | "note"
    | "reference"
  >
>;

/** The requests that one caller may see: those at their hotels, and for a guest only what they asked for. */
export class Requests {
  readonly #database: GroupDatabase;
  readonly #actor: Actor;
  readonly #now: string;

  constructor(database: GroupDatabase, actor: Actor, now: string) {
    this.#database = database;
    this.#actor = actor;
    this.#now = now;
  }

  async find(requestId: string): Promise<HotelRequest | undefined> {
    const where = and(this.#visible(), eq(requests.requestId, requestId));
    const request = await this.#database.db.select().from(requests).where(where).get();
    return request && this.#current(request);
  }

  /** Oldest first. */
  async onBooking(booking: BookingRef): Promise<HotelRequest[]> {
    const rows = await this.#database.db
      .select()
      .from(requests)
      .where(and(this.#visible(), isOnBooking(booking)));
    return rows.map((row) => this.#current(row)).sort((a, b) => a.askedAt.localeCompare(b.askedAt));
  }

  add(request: NewRequest): Change {
    const { db, groupId } = this.#database;
    return write(db.insert(requests).values({ ...request, groupId }));
  }

  /** Goes through only if nobody else has moved the request on since it was read. */
  advance(request: HotelRequest, outcome: RequestOutcome): Change[] {
    const asRead = and(
      eq(requests.groupId, this.#database.groupId),
      eq(requests.requestId, request.requestId),
      eq(requests.status, request.status),
      sql`${requests.agreedBy} IS ${request.agreedBy}`,
    );
    return [write(this.#database.db.update(requests).set(outcome).where(asRead)), ONE_ROW_CHANGED];
  }

  #current(request: HotelRequest): HotelRequest {
    return { ...request, status: statusAt(request, this.#now) };
  }

  #visible(): SQL | undefined {
    return and(
      eq(requests.groupId, this.#database.groupId),
      atHotels(requests.propertyId, this.#actor.properties),
      this.#actor.guest === null ? undefined : this.#askedByGuest(),
    );
  }

  #askedByGuest(): SQL | undefined {
    const { db, groupId } = this.#database;
    const itsBooking = and(
      eq(bookings.bookingId, requests.bookingId),
      eq(bookings.propertyId, requests.propertyId),
    );
    const stillTheirs = db
      .select({ one: sql`1` })
      .from(bookings)
      .where(and(visibleBookings(groupId, this.#actor), itsBooking));
    return and(
      eq(requests.askedBy, this.#actor.personId),
      eq(requests.askedRole, "guest"),
      exists(stillTheirs),
    );
  }
}

export function isOnBooking({ propertyId, bookingId }: BookingRef): SQL | undefined {
  return and(eq(requests.bookingId, bookingId), eq(requests.propertyId, propertyId));
}
