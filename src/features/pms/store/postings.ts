import { eq, inArray, isNull, type SQL, sql } from "drizzle-orm";
import { queueEffect } from "../../../engine/outbox/store.ts";
import type { Change } from "../../../engine/store/database.ts";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { write } from "../../../engine/store/sql.ts";
import { readableRandom } from "../../../kernel/ids.ts";
import { EFFECTIVE_STATUS, EFFECTIVE_TOTAL } from "../../bookings/index.ts";
import { bookings } from "../../bookings/schema.ts";
import { type HotelRequest, seekRequests, statusesIn } from "../../requests/index.ts";
import { requests } from "../../requests/schema.ts";
import { ADD_NOTE, POST } from "../names.ts";
import { pmsConnections, pmsPostings, pmsStays } from "../schema.ts";

export type PostingNotes = typeof pmsPostings.$inferSelect;
export type Sending = Pick<PostingNotes, "sentTo" | "settlesAt">;

export class PmsPostings extends ScopedStore {
  find({ requestId }: HotelRequest): Promise<PostingNotes | undefined> {
    return this.db.select().from(pmsPostings).where(this.#of(requestId)).get();
  }

  async canPost(request: HotelRequest): Promise<boolean> {
    return (
      (await this.db.get<{ holds: number }>(sql`SELECT ${this.#writesTo(request)} AS holds`)).holds === 1
    );
  }

  /** Does nothing unless the hotel posts through its connection, and the booking, if it names one, is from there. */
  queue(request: HotelRequest, onlyIf: SQL = sql`TRUE`): Change[] {
    const { requestId, propertyId, bookingId } = request;
    const when = sql`(${this.#writesTo(request)} AND ${onlyIf})`;
    const isItsBooking = this.own(
      bookings,
      sql`${bookings.bookingId} = ${bookingId}`,
      eq(bookings.propertyId, propertyId),
    );
    const seen = (value: SQL): SQL => sql`(SELECT ${value} FROM ${bookings} WHERE ${isItsBooking})`;
    // A rise that was granted here may not be in the PMS yet, and its absence there is no fall.
    const seenTotal = sql`min(${EFFECTIVE_TOTAL}, ${bookings.totalMinor})`;
    const queued = {
      posting: sql`iif(${this.#mayHaveLanded(request)}, 'unknown', 'queued')`,
      postingFailure: null,
    };
    return [
      write(
        this.db
          .update(requests)
          .set(queued)
          .where(this.own(requests, eq(requests.requestId, requestId), when)),
      ),
      write(sql`INSERT INTO ${pmsPostings} (hotel_group_id, request_id, attempt, seen_status, seen_total_minor)
        SELECT ${this.groupId}, ${requestId}, ${readableRandom(6)}, ${seen(EFFECTIVE_STATUS)}, ${seen(seenTotal)} WHERE ${when}
        ON CONFLICT DO UPDATE SET attempt = excluded.attempt, seen_status = excluded.seen_status, seen_total_minor = excluded.seen_total_minor`),
      queueEffect(this.database, POST, { requestId }, { lane: propertyId, when }),
    ];
  }

  /** For one that was reversed after it came back: what it may have left on the folio must be found, to be undone. */
  queueIfSent(request: HotelRequest): Change[] {
    return this.queue(request, this.#mayHaveLanded(request));
  }

  queueNote(request: HotelRequest): Change {
    return queueEffect(
      this.database,
      ADD_NOTE,
      { requestId: request.requestId },
      { lane: request.propertyId, when: this.#writesTo(request) },
    );
  }

  noteSending({ requestId }: HotelRequest, sending: Sending): Change {
    return write(this.db.update(pmsPostings).set(sending).where(this.#of(requestId)));
  }

  /** How many granted requests at the hotel are on their way, and how many came back. */
  async backlogAt(propertyId: string): Promise<{ queued: number; failed: number }> {
    const isGranted = seekRequests(this.groupId, inArray(requests.status, statusesIn("granted")));
    // Stripe's refunds have a `posting` too.
    const isOurs = sql`EXISTS (SELECT 1 FROM ${pmsPostings} WHERE ${this.own(pmsPostings, eq(pmsPostings.requestId, requests.requestId))})`;
    return this.db.get(sql`SELECT count(*) FILTER (WHERE posting NOT IN ('failed', 'held')) AS queued,
      count(*) FILTER (WHERE posting IN ('failed', 'held')) AS failed
      FROM ${requests} WHERE ${this.own(requests, isGranted, eq(requests.propertyId, propertyId), isOurs)}`);
  }

  #of(requestId: string): SQL {
    return this.own(pmsPostings, eq(pmsPostings.requestId, requestId));
  }

  #mayHaveLanded({ requestId }: HotelRequest): SQL {
    return sql`EXISTS (SELECT 1 FROM ${pmsPostings} WHERE ${this.#of(requestId)} AND ${pmsPostings.sentTo} IS NOT NULL)`;
  }

  #writesTo({ propertyId, bookingId }: HotelRequest): SQL {
    const posts = this.own(
      pmsConnections,
      eq(pmsConnections.propertyId, propertyId),
      eq(pmsConnections.isPosting, true),
      isNull(pmsConnections.revokedAt),
    );
    const isSynced =
      bookingId === null
        ? sql`TRUE`
        : sql`EXISTS (SELECT 1 FROM ${pmsStays} WHERE ${this.own(pmsStays, eq(pmsStays.propertyId, propertyId), eq(pmsStays.bookingId, bookingId))})`;
    return sql`(EXISTS (SELECT 1 FROM ${pmsConnections} WHERE ${posts}) AND ${isSynced})`;
  }
}
