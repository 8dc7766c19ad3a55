import { and, desc, eq, gte, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import { commitTime } from "../../../engine/ledger/store.ts";
import type { Change } from "../../../engine/store/database.ts";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { isAmong, precondition } from "../../../engine/store/sql.ts";
import { daysBetween } from "../../../kernel/dates.ts";
import type { Property } from "../../hotels/index.ts";
import { feeds, properties } from "../../hotels/schema.ts";
import type { StayDates } from "../rules/offers.ts";
import type { JourneyMode } from "../rules/reservations.ts";
import type { Terms } from "../rules/terms.ts";
import { allotments, journeys, weather } from "../schema.ts";
import { roomsUnbooked } from "./occupancy.ts";
import { roomsSold, seatsTaken } from "./sales.ts";

/** One room type that has an allotment on every night of a stay. */
export interface Stay extends StayDates {
  readonly propertyId: string;
  readonly roomType: string;
  /** On its fullest night, and never more than the whole hotel has left. */
  readonly roomsLeft: number;
  readonly capacity: number;
  readonly totalMinor: number;
  /** The strictest of its nights. */
  readonly terms: Terms;
}

type JourneyRow = typeof journeys.$inferSelect;

export interface Journey extends JourneyRow {
  readonly seatsLeft: number;
  /** The named seats that nobody has chosen. */
  readonly freeSeats: readonly string[];
}

export type AllottedNight = typeof allotments.$inferSelect & { readonly sold: number };
export type Forecast = typeof weather.$inferSelect;

/**
 * What is for sale. It takes hotels and not ids: only the caller's own `Properties` hands one out.
 * Put its preconditions before the writes that take the room or seat.
 */
export class Inventory extends ScopedStore {
  /** By hotel, cheapest first. Sold-out room types are included. */
  async stays(hotels: readonly Property[], dates: StayDates, roomType?: string): Promise<Stay[]> {
    const totalMinor = sql<number>`sum(${allotments.rateMinor})`;
    const { isRefundable, freeUntil } = strictestTerms(dates);
    const allotted = this.db
      .select({
        propertyId: allotments.propertyId,
        roomType: allotments.roomType,
        roomsLeft: sql<number>`max(0, min(${allotments.rooms} - ${roomsSold(this.now)}))`,
        capacity: sql<number>`min(${allotments.capacity})`,
        totalMinor,
        isRefundable,
        freeUntil,
      })
      .from(allotments)
      .where(this.#nightsOf(hotels, dates, roomType))
      .groupBy(allotments.propertyId, allotments.roomType)
      .having(coversEveryNight(dates))
      .orderBy(allotments.propertyId, totalMinor, allotments.roomType);
    const [rows, unbooked] = await Promise.all([
      allotted,
      this.db.all<{ propertyId: string; rooms: number }>(
        sql`SELECT ${properties.propertyId} AS propertyId, max(0, ${roomsUnbooked(dates, this.now)}) AS rooms
          FROM ${properties} WHERE ${this.#withKnownRooms(hotels)}`,
      ),
    ]);
    const inHotel = new Map(unbooked.map(({ propertyId, rooms }) => [propertyId, rooms]));
    return rows.map(({ isRefundable, freeUntil, ...row }) => ({
      ...row,
      checkIn: dates.checkIn,
      checkOut: dates.checkOut,
      roomsLeft: Math.min(row.roomsLeft, inHotel.get(row.propertyId) ?? row.roomsLeft),
      terms: { isRefundable: isRefundable === null ? null : isRefundable === 1, freeUntil },
    }));
  }

  /** Each room type's rooms set aside and sold, for the nights from `from` up to but without `until`. */
  async nights(hotel: Property, from: string, until: string): Promise<AllottedNight[]> {
    const rows = await this.db
      .select({ night: allotments, sold: roomsSold(this.now) })
      .from(allotments)
      .where(this.#nightsOf([hotel], { checkIn: from, checkOut: until }))
      .orderBy(allotments.date, allotments.roomType);
    return rows.map(({ night, sold }) => ({ ...night, sold }));
  }

  /** In order of departure. Sold-out journeys are included. */
  journeysOn(hotels: readonly Property[], mode: JourneyMode, date: string): Promise<Journey[]> {
    const isOurs = this.own(journeys);
    const isSoldHere = isAmong(journeys.propertyId, idsOf(hotels));
    // Left to itself, SQLite prefers the primary key and reads the journeys of every date.
    const thatDay = sql`SELECT ${journeys.propertyId}, ${journeys.journeyId} FROM ${journeys} INDEXED BY journeys_by_date
      WHERE ${and(isOurs, eq(journeys.date, date), eq(journeys.mode, mode), isSoldHere)}`;
    return this.#journeys(and(isOurs, sql`${[journeys.propertyId, journeys.journeyId]} IN (${thatDay})`));
  }

  async journey({ propertyId }: Property, journeyId: string): Promise<Journey | undefined> {
    const [journey] = await this.#journeys(this.#isJourney({ propertyId, journeyId }));
    return journey;
  }

  /** Newest first, since one place may have been imported under two spellings. */
  forecasts(dates: readonly string[]): Promise<Forecast[]> {
    return this.db
      .select()
      .from(weather)
      .where(this.own(weather, isAmong(weather.date, dates)))
      .orderBy(desc(weather.asOf));
  }

  /** The oldest of these hotels' last imports of the kind. */
  async asOf(hotels: readonly Property[], kind: "allotments" | "journeys"): Promise<string | null> {
    const [oldest] = await this.db
      .select({ asOf: sql<string | null>`min(${feeds.asOf})` })
      .from(feeds)
      .where(this.own(feeds, isAmong(feeds.propertyId, idsOf(hotels)), eq(feeds.kind, kind)));
    return oldest?.asOf ?? null;
  }

  /** In the allotment, and in the hotel as a whole. */
  roomIsFree(stay: Stay): Change {
    const at = commitTime(this.groupId);
    const hotelIsFull = sql`EXISTS (SELECT 1 FROM ${properties}
      WHERE ${this.#withKnownRooms([stay])} AND ${roomsUnbooked(stay, at)} <= 0)`;
    return this.#stayHas(stay, sql`min(${allotments.rooms} - ${roomsSold(at)}) > 0 AND NOT ${hotelIsFull}`);
  }

  stayIsAsRead(stay: Stay): Change {
    const { isRefundable, freeUntil } = strictestTerms(stay);
    const wasRefundable = stay.terms.isRefundable === null ? null : Number(stay.terms.isRefundable);
    return this.#stayHas(
      stay,
      sql`sum(${allotments.rateMinor}) = ${stay.totalMinor} AND min(${allotments.capacity}) = ${stay.capacity}
        AND ${isRefundable} IS ${wasRefundable} AND ${freeUntil} IS ${stay.terms.freeUntil}`,
    );
  }

  seatsAreFree(journey: Journey, count: number): Change {
    const taken = seatsTaken(commitTime(this.groupId));
    return this.#journeyHas(journey, sql`json_array_length(${taken}) + ${count} <= ${journeys.seats}`);
  }

  /** `seat` is spelt as in `freeSeats`. */
  seatIsFree(journey: Journey, seat: string): Change {
    const taken = seatsTaken(commitTime(this.groupId));
    return this.#journeyHas(
      journey,
      sql`NOT EXISTS (SELECT 1 FROM json_each(${taken}) WHERE value = ${seat})`,
    );
  }

  journeyIsAsRead(journey: Journey): Change {
    const columns = [
      journeys.priceMinor,
      journeys.mode,
      journeys.date,
      journeys.arrivalDate,
      journeys.seatNames,
    ];
    const asRead = [journey.priceMinor, journey.mode, journey.date, journey.arrivalDate, journey.seatNames];
    return this.#journeyHas(journey, sql`${columns} IS ${asRead}`);
  }

  #nightsOf(hotels: readonly { propertyId: string }[], dates: StayDates, roomType?: string): SQL | undefined {
    return this.own(
      allotments,
      isAmong(allotments.propertyId, idsOf(hotels)),
      gte(allotments.date, dates.checkIn),
      lt(allotments.date, dates.checkOut),
      roomType === undefined ? undefined : eq(allotments.roomType, roomType),
    );
  }

  #withKnownRooms(hotels: readonly { propertyId: string }[]): SQL {
    return this.own(properties, isAmong(properties.propertyId, idsOf(hotels)), isNotNull(properties.rooms));
  }

  #stayHas(stay: Stay, overItsNights: SQL): Change {
    return precondition(sql`SELECT ${coversEveryNight(stay)} AND ${overItsNights}
      FROM ${allotments} WHERE ${this.#nightsOf([stay], stay, stay.roomType)}`);
  }

  #isJourney({ propertyId, journeyId }: Pick<JourneyRow, "propertyId" | "journeyId">): SQL | undefined {
    return this.own(journeys, eq(journeys.propertyId, propertyId), eq(journeys.journeyId, journeyId));
  }

  #journeyHas(journey: Journey, condition: SQL): Change {
    return precondition(
      sql`EXISTS (SELECT 1 FROM ${journeys} WHERE ${this.#isJourney(journey)} AND ${condition})`,
    );
  }

  async #journeys(where: SQL | undefined): Promise<Journey[]> {
    const rows = await this.db
      .select({ journey: journeys, taken: seatsTaken(this.now) })
      .from(journeys)
      .where(where)
      .orderBy(journeys.departs, journeys.propertyId, journeys.journeyId);
    return rows.map(({ journey, taken }) => withSeats(journey, JSON.parse(taken)));
  }
}

export function seatNamesOf(journey: Pick<JourneyRow, "seatNames">): string[] {
  return journey.seatNames?.match(/\S+/g) ?? [];
}

function withSeats(journey: JourneyRow, taken: readonly (string | null)[]): Journey {
  return {
    ...journey,
    seatsLeft: Math.max(0, journey.seats - taken.length),
    freeSeats: seatNamesOf(journey).filter((seat) => !taken.includes(seat)),
  };
}

/** Over a stay's nights. Cancelling is promised to be free only where every night promises it. */
function strictestTerms({ checkIn }: StayDates): {
  isRefundable: SQL<0 | 1 | null>;
  freeUntil: SQL<string | null>;
} {
  const { isRefundable: stated, freeCancellationDays: days } = allotments;
  return {
    isRefundable: sql`CASE WHEN min(${stated}) = 0 THEN 0 WHEN count(coalesce(${stated}, ${days})) = count(*) THEN 1 END`,
    freeUntil: sql`CASE WHEN min(${stated}) IS NOT 0 AND count(${days}) = count(*)
      THEN date(${checkIn}, -max(${days}) || ' days') END`,
  };
}

function coversEveryNight({ checkIn, checkOut }: StayDates): SQL {
  return sql`count(*) = ${daysBetween(checkIn, checkOut)}`;
}

function idsOf(hotels: readonly { propertyId: string }[]): string[] {
  return hotels.map((hotel) => hotel.propertyId);
}
