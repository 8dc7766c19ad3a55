import { and, desc, eq, gte, lt, type SQL, sql } from "drizzle-orm";
import { commitTime } from "../../../engine/ledger/store.ts";
import type { Change } from "../../../engine/store/database.ts";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { isAmong, precondition } from "../../../engine/store/sql.ts";
import { daysBetween } from "../../../kernel/dates.ts";
import type { Property } from "../../hotels/index.ts";
import { feeds } from "../../hotels/schema.ts";
import type { StayDates } from "../rules/offers.ts";
import type { JourneyMode } from "../rules/reservations.ts";
import { allotments, journeys, weather } from "../schema.ts";
import { roomsSold, seatsTaken } from "./sales.ts";

/** One room type that has an allotment on every night of a stay. */
export interface Stay extends StayDates {
  readonly propertyId: string;
  readonly roomType: string;
  /** On its fullest night. */
  readonly roomsLeft: number;
  readonly capacity: number;
  readonly totalMinor: number;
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
    const rows = await this.db
      .select({
        propertyId: allotments.propertyId,
        roomType: allotments.roomType,
        roomsLeft: sql<number>`max(0, min(${allotments.rooms} - ${roomsSold(this.now)}))`,
        capacity: sql<number>`min(${allotments.capacity})`,
        totalMinor,
      })
      .from(allotments)
      .where(this.#nightsOf(hotels, dates, roomType))
      .groupBy(allotments.propertyId, allotments.roomType)
      .having(coversEveryNight(dates))
      .orderBy(allotments.propertyId, totalMinor, allotments.roomType);
    return rows.map((row) => ({ ...row, checkIn: dates.checkIn, checkOut: dates.checkOut }));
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

  roomIsFree(stay: Stay): Change {
    const sold = roomsSold(commitTime(this.groupId));
    return this.#stayHas(stay, sql`min(${allotments.rooms} - ${sold}) > 0`);
  }

  stayIsAsRead(stay: Stay): Change {
    return this.#stayHas(
      stay,
      sql`sum(${allotments.rateMinor}) = ${stay.totalMinor} AND min(${allotments.capacity}) = ${stay.capacity}`,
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

function coversEveryNight({ checkIn, checkOut }: StayDates): SQL {
  return sql`count(*) = ${daysBetween(checkIn, checkOut)}`;
}

function idsOf(hotels: readonly { propertyId: string }[]): string[] {
  return hotels.map((hotel) => hotel.propertyId);
}
