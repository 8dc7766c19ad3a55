import { and, eq, gte, lt, type SQL } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { addDays } from "../domain/dates.ts";
import type {
  AdSpend,
  BankLine,
  Budget,
  Invoice,
  PosPayment,
  Posting,
  RoomStats,
  Settlement,
} from "../domain/finance/records.ts";
import type { GroupDatabase } from "./database.ts";
import type { Property } from "./properties.ts";
import {
  adSpend,
  bankLines,
  budgets,
  invoices,
  posPayments,
  postings,
  roomStats,
  settlements,
} from "./schema/finance.ts";

/** Both days count. */
export interface Days {
  readonly from: string;
  readonly to: string;
}

type HotelTable = Readonly<Record<"groupId" | "propertyId", SQLiteColumn>>;

/** The finance feeds of a hotel that the caller has found. Rows come oldest first, in the order of their key. */
export class Finance {
  readonly #database: GroupDatabase;
  readonly #hotel: Property;

  constructor(database: GroupDatabase, hotel: Property) {
    this.#database = database;
    this.#hotel = hotel;
  }

  roomStats(days: Days): Promise<RoomStats[]> {
    const where = this.#within(roomStats, roomStats.date, days);
    return this.#database.db.select().from(roomStats).where(where).orderBy(roomStats.date);
  }

  postings(days: Days): Promise<Posting[]> {
    const where = this.#within(postings, postings.date, days);
    return this.#database.db.select().from(postings).where(where).orderBy(postings.date);
  }

  /** By the calendar day on the hotel's clock, not by business date. */
  posPayments(days: Days): Promise<PosPayment[]> {
    const where = this.#within(posPayments, posPayments.closedAt, days);
    return this.#database.db.select().from(posPayments).where(where).orderBy(posPayments.closedAt);
  }

  /** By the day in UTC. */
  settlements(days: Days): Promise<Settlement[]> {
    const where = this.#within(settlements, settlements.occurredAt, days);
    return this.#database.db.select().from(settlements).where(where).orderBy(settlements.occurredAt);
  }

  bankLines(days: Days): Promise<BankLine[]> {
    const where = this.#within(bankLines, bankLines.date, days);
    return this.#database.db.select().from(bankLines).where(where).orderBy(bankLines.date);
  }

  invoices(days: Days): Promise<Invoice[]> {
    const where = this.#within(invoices, invoices.date, days);
    return this.#database.db.select().from(invoices).where(where).orderBy(invoices.date);
  }

  adSpend(days: Days): Promise<AdSpend[]> {
    const where = this.#within(adSpend, adSpend.date, days);
    return this.#database.db.select().from(adSpend).where(where).orderBy(adSpend.date);
  }

  budgets(month: string): Promise<Budget[]> {
    const where = and(this.#atHotel(budgets), eq(budgets.month, month));
    return this.#database.db.select().from(budgets).where(where).orderBy(budgets.channel);
  }

  #within(table: HotelTable, time: SQLiteColumn, { from, to }: Days): SQL | undefined {
    return and(this.#atHotel(table), gte(time, from), lt(time, addDays(to, 1)));
  }

  #atHotel(table: HotelTable): SQL | undefined {
    return and(eq(table.groupId, this.#database.groupId), eq(table.propertyId, this.#hotel.propertyId));
  }
}
