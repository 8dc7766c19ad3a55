import { and, between, eq, getTableColumns, gte, isNull, lt, or, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { type Scope, ScopedStore } from "../../../engine/store/scope.ts";
import { isAmong } from "../../../engine/store/sql.ts";
import { addDays, DAY_MS } from "../../../kernel/dates.ts";
import { bookings } from "../../bookings/schema.ts";
import type { Property } from "../../hotels/index.ts";
import { seekRequests, WAIT_MS } from "../../requests/index.ts";
import { requests } from "../../requests/schema.ts";
import type { GrantedCredit } from "../rules/credit-gaps.ts";
import { lastClosings } from "../rules/pos-checks.ts";
import type {
  Account,
  AdSpend,
  BankLine,
  Budget,
  Invoice,
  PosPayment,
  Posting,
  RoomStats,
  Settlement,
  Tender,
} from "../rules/records.ts";
import type { RoomStay } from "../rules/room-stays.ts";
import type { BookedRooms } from "../rules/trading.ts";
import {
  accounts,
  adSpend,
  bankLines,
  budgets,
  invoices,
  posPayments,
  postings,
  roomStats,
  settlements,
} from "../schema.ts";
import { bookedRooms, roomStays } from "./booked-rooms.ts";

/** A business date and a day in UTC can be this far apart. */
const CLOCK_DAYS = 2;

/** Both days count. */
export interface Days {
  readonly from: string;
  readonly to: string;
}

interface FolioKey {
  readonly bookingId: string | null;
  readonly room: string | null;
}

type HotelTable = Readonly<Record<"groupId" | "propertyId", SQLiteColumn>>;

const UNDONE_AS = sql`coalesce((
  SELECT json_array(undo.request_id, undo.reference) FROM ${requests} AS undo INDEXED BY requests_by_booking
  WHERE ${requests.status} = 'reversed' AND undo.hotel_group_id = ${requests.groupId} AND undo.booking_id = ${requests.bookingId}
    AND undo.property_id = ${requests.propertyId} AND undo.follows = ${requests.requestId}), '[]')`.mapWith(
  (json: string): readonly string[] => JSON.parse(json).filter(Boolean),
);

/** The finance feeds of a hotel that the caller has found. Rows come oldest first, in the order of their key. */
export class Finance extends ScopedStore {
  readonly #hotel: Property;

  constructor(scope: Scope, hotel: Property) {
    super(scope);
    this.#hotel = hotel;
  }

  roomStats(days: Days): Promise<RoomStats[]> {
    const where = this.#within(roomStats, roomStats.date, days);
    return this.db.select().from(roomStats).where(where).orderBy(roomStats.date);
  }

  bookedRooms(days: Days): Promise<BookedRooms> {
    return bookedRooms(this.database, this.#hotel, days);
  }

  roomStays(date: string): Promise<RoomStay[]> {
    return roomStays(this.database, this.#hotel, date);
  }

  /** The credits granted on these business dates, reversed ones too, oldest first. */
  async grantedCredits({ from, to }: Days): Promise<GrantedCredit[]> {
    const { propertyId } = this.#hotel;
    const { requestId, bookingId, amountMinor, grantedOn, status, reference } = getTableColumns(requests);
    // The index is on when it was asked for, which is at most one wait before it was granted.
    const wasAsked = between(
      requests.askedAt,
      addDays(from, -WAIT_MS / DAY_MS - CLOCK_DAYS),
      addDays(to, CLOCK_DAYS + 1),
    );
    const isWanted = and(
      wasAsked,
      eq(requests.kind, "credit"),
      eq(requests.propertyId, propertyId),
      between(grantedOn, from, to),
    );
    const isItsBooking = this.own(
      bookings,
      eq(bookings.bookingId, bookingId),
      eq(bookings.propertyId, propertyId),
    );
    const rows = await this.db
      .select({
        requestId,
        bookingId,
        amountMinor,
        grantedOn,
        status,
        reference,
        room: bookings.room,
        undoneAs: UNDONE_AS,
      })
      .from(requests)
      .leftJoin(bookings, isItsBooking)
      .where(this.own(requests, seekRequests(this.groupId, isWanted)));
    // A granted credit has its booking, amount and date.
    return (rows as GrantedCredit[]).sort((a, b) => a.grantedOn.localeCompare(b.grantedOn));
  }

  postings(days: Days, type?: NonNullable<Posting["type"]>): Promise<Posting[]> {
    return this.#postings(days, type && eq(postings.type, type));
  }

  /** What lowers a folio and is no payment, and whatever else carries one of these references or a request's id. */
  creditPostings(days: Days, references: readonly string[]): Promise<Posting[]> {
    const lowers = and(lt(postings.amountMinor, 0), sql`${postings.type} IS NOT 'payment'`);
    return this.#postings(
      days,
      or(
        lowers,
        eq(postings.type, "credit"),
        isAmong(postings.reference, references),
        isAmong(postings.postingId, references),
        sql`instr(${postings.description}, 'REQ-')`,
      ),
    );
  }

  /** A booking's lines, with its room's lines that name no booking. Without a booking, all of the room's. */
  folioPostings(days: Days, { bookingId, room }: FolioKey): Promise<Posting[]> {
    const isInRoom = sql`ltrim(${postings.room}, '0') = ltrim(${room}, '0') COLLATE NOCASE`;
    if (bookingId === null) return this.#postings(days, isInRoom);
    return this.#postings(
      days,
      or(eq(postings.bookingId, bookingId), and(isNull(postings.bookingId), isInRoom)),
    );
  }

  /** Those that name the booking, whenever they were posted: a deposit comes before the stay, and a credit may come after it. */
  async postingsOn(bookingId: string): Promise<Posting[]> {
    const isOnIt = and(this.#atHotel(postings), eq(postings.bookingId, bookingId));
    const keys = sql`SELECT date, posting_id FROM ${postings} INDEXED BY postings_by_booking WHERE ${isOnIt}`;
    const rows = await this.db
      .select()
      .from(postings)
      .where(and(this.#atHotel(postings), sql`(${postings.date}, ${postings.postingId}) IN (${keys})`));
    return rows.sort((a, b) => a.date.localeCompare(b.date));
  }

  async firstPostingDate(days: Days): Promise<string | undefined> {
    const where = this.#within(postings, postings.date, days);
    const dates = this.db.select({ date: postings.date }).from(postings).where(where);
    return (await dates.orderBy(postings.date).limit(1).get())?.date;
  }

  /** By the calendar day on the hotel's clock, not by business date. */
  async posPayments(days: Days, tender?: Tender): Promise<PosPayment[]> {
    const where = and(
      this.#within(posPayments, posPayments.closedAt, days),
      tender && eq(posPayments.tender, tender),
    );
    return lastClosings(await this.db.select().from(posPayments).where(where), this.#hotel.dayCutoff);
  }

  /** By the day in UTC. */
  settlements(days: Days): Promise<Settlement[]> {
    const where = this.#within(settlements, settlements.occurredAt, days);
    return this.db.select().from(settlements).where(where).orderBy(settlements.occurredAt);
  }

  bankLines(days: Days): Promise<BankLine[]> {
    const where = this.#within(bankLines, bankLines.date, days);
    return this.db.select().from(bankLines).where(where).orderBy(bankLines.date);
  }

  invoices(days: Days): Promise<Invoice[]> {
    const where = this.#within(invoices, invoices.date, days);
    return this.db.select().from(invoices).where(where).orderBy(invoices.date);
  }

  adSpend(days: Days): Promise<AdSpend[]> {
    const where = this.#within(adSpend, adSpend.date, days);
    return this.db.select().from(adSpend).where(where).orderBy(adSpend.date);
  }

  budgets(month: string): Promise<Budget[]> {
    const where = and(this.#atHotel(budgets), eq(budgets.month, month));
    return this.db.select().from(budgets).where(where).orderBy(budgets.channel);
  }

  #postings(days: Days, condition: SQL | undefined): Promise<Posting[]> {
    const where = and(this.#within(postings, postings.date, days), condition);
    return this.db.select().from(postings).where(where).orderBy(postings.date);
  }

  #within(table: HotelTable, time: SQLiteColumn, { from, to }: Days): SQL | undefined {
    return and(this.#atHotel(table), gte(time, from), lt(time, addDays(to, 1)));
  }

  #atHotel(table: HotelTable): SQL | undefined {
    return this.own(table, eq(table.propertyId, this.#hotel.propertyId));
  }
}

export class ChartOfAccounts extends ScopedStore {
  all(): Promise<Account[]> {
    return this.db.select().from(accounts).where(this.own(accounts)).orderBy(accounts.code);
  }
}
