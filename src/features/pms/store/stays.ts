import { and, eq, gte, inArray, isNotNull, lte, type SQL, sql } from "drizzle-orm";
import type { ImportRule } from "../../../engine/importing/kind.ts";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { isAmong, precondition, write } from "../../../engine/store/sql.ts";
import { bookingsKind } from "../../bookings/index.ts";
import { bookings } from "../../bookings/schema.ts";
import { postingsKind } from "../../finance/index.ts";
import { postings } from "../../finance/schema.ts";
import { properties } from "../../hotels/schema.ts";
import { pmsConnections, pmsStays } from "../schema.ts";

export type Source = Pick<typeof pmsStays.$inferSelect, "bookingId" | "sourceId" | "modifiedAt">;

/** A synced booking, with what its folio's lines need of it. */
export interface SyncedStay extends Source {
  readonly room: string | null;
  readonly erasedAt: string | null;
}

export type LineKey = Pick<typeof postings.$inferSelect, "date" | "postingId">;

/** One hotel's bookings that are copies of its PMS's. */
export class SyncedStays extends GroupStore {
  readonly #propertyId: string;

  constructor(database: GroupDatabase, { propertyId }: { propertyId: string }) {
    super(database);
    this.#propertyId = propertyId;
  }

  byBookingIds(ids: readonly string[]): Promise<SyncedStay[]> {
    return this.#read(isAmong(pmsStays.bookingId, ids));
  }

  bySourceIds(ids: readonly string[]): Promise<SyncedStay[]> {
    const seek = this.db
      .select({ id: pmsStays.bookingId })
      .from(pmsStays)
      .where(this.#here(isAmong(pmsStays.sourceId, ids)));
    return this.#read(inArray(pmsStays.bookingId, seek));
  }

  /** Those that have begun by `today`, and had not ended before `from`. */
  current(from: string, today: string): Promise<SyncedStay[]> {
    const isCurrent = this.own(
      bookings,
      eq(bookings.propertyId, this.#propertyId),
      gte(bookings.checkOut, from),
      lte(bookings.checkIn, today),
    );
    return this.#read(
      sql`${pmsStays.bookingId} IN (SELECT ${bookings.bookingId} FROM ${bookings} INDEXED BY bookings_by_departure WHERE ${isCurrent})`,
    );
  }

  tie(sources: readonly Source[]): Change {
    const rows = JSON.stringify(
      sources.map(({ bookingId, sourceId, modifiedAt }) => [bookingId, sourceId, modifiedAt]),
    );
    return write(sql`INSERT INTO ${pmsStays} (hotel_group_id, property_id, booking_id, source_id, modified_at)
      SELECT ${this.groupId}, ${this.#propertyId}, value ->> 0, value ->> 1, value ->> 2 FROM json_each(${rows}) WHERE TRUE
      ON CONFLICT DO UPDATE SET source_id = excluded.source_id, modified_at = excluded.modified_at`);
  }

  /** An erasure that lands while a folio is being read must not be undone by it. */
  noneErasedSince(stays: readonly SyncedStay[]): Change {
    const ids = stays.flatMap(({ bookingId, erasedAt }) => (erasedAt === null ? bookingId : []));
    const isErased = this.own(
      bookings,
      isAmong(bookings.bookingId, ids),
      eq(bookings.propertyId, this.#propertyId),
      isNotNull(bookings.erasedAt),
    );
    return precondition(sql`NOT EXISTS (SELECT 1 FROM ${bookings} WHERE ${isErased})`);
  }

  linesOn(stays: readonly Source[]): Promise<LineKey[]> {
    const ids = stays.map(({ bookingId }) => bookingId);
    const where = this.own(
      postings,
      isAmong(postings.bookingId, ids),
      isNotNull(postings.bookingId),
      eq(postings.propertyId, this.#propertyId),
    );
    return this.db.all(
      sql`SELECT date, posting_id AS postingId FROM ${postings} INDEXED BY postings_by_booking WHERE ${where}`,
    );
  }

  removeLines(lines: readonly LineKey[]): Change {
    const keys = JSON.stringify(lines.map(({ date, postingId }) => [date, postingId]));
    const isOne = sql`(${postings.date}, ${postings.postingId}) IN (SELECT value ->> 0, value ->> 1 FROM json_each(${keys}))`;
    return write(
      this.db.delete(postings).where(this.own(postings, eq(postings.propertyId, this.#propertyId), isOne)),
    );
  }

  #here(condition: SQL): SQL {
    return this.own(pmsStays, eq(pmsStays.propertyId, this.#propertyId), condition);
  }

  #read(condition: SQL): Promise<SyncedStay[]> {
    const { bookingId, sourceId, modifiedAt } = pmsStays;
    const isItsBooking = this.own(
      bookings,
      eq(bookings.bookingId, bookingId),
      eq(bookings.propertyId, this.#propertyId),
    );
    return this.db
      .select({ bookingId, sourceId, modifiedAt, room: bookings.room, erasedAt: bookings.erasedAt })
      .from(pmsStays)
      .crossJoin(bookings)
      .where(and(this.#here(condition), isItsBooking));
  }
}

/** A file says nothing of its age, and the PMS's own word is at most minutes old. So a file leaves a synced booking as it is. */
export const keepSyncedBookings: ImportRule = {
  kind: bookingsKind,
  facts: {
    synced: sql`EXISTS (SELECT 1 FROM ${pmsStays} WHERE ${pmsStays.groupId} = ${bookings.groupId}
      AND ${pmsStays.propertyId} = ${bookings.propertyId} AND ${pmsStays.bookingId} = ${bookings.bookingId})`,
  },
  admit: (before, record) => (before.synced ? {} : record),
  keptElsewhere: isConnected,
};

export const keepFolioDates: ImportRule = { kind: postingsKind, keptElsewhere: isConnected };

function isConnected(groupId: string): SQL {
  return sql`EXISTS (SELECT 1 FROM ${pmsConnections}
    WHERE ${pmsConnections.groupId} = ${groupId} AND ${pmsConnections.propertyId} = ${properties.propertyId})`;
}
