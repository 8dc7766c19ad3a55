import { count, eq, getTableName, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Change } from "../../engine/store/database.ts";
import { type ErasureRule, type Guest, isPerson } from "../../engine/store/erasure.ts";
import { GroupStore } from "../../engine/store/scope.ts";
import { ONE_ROW_CHANGED, precondition, write } from "../../engine/store/sql.ts";
import { type GroupTable, rulesOf } from "../../engine/store/table.ts";
import type { BookingRef } from "../../kernel/caller.ts";
import { grants } from "../access/schema.ts";
import { bookings } from "../bookings/schema.ts";
import { type Mention, type Particulars, PHONE_SEPARATORS, redactor } from "./mentions.ts";

export type Stay = BookingRef & Particulars;

export interface ErasurePlan {
  /** How many rows are the guest's own, by table. A table with none is left out. */
  readonly rows: Readonly<Record<string, number>>;
  /** How many texts of others name the guest. */
  readonly mentions: number;
  readonly changes: readonly Change[];
}

const TEXTS_PER_READ = 500;

type GuestTable = ErasureRule & { readonly table: GroupTable };

/** Carries out the tables' erasure rules for one group. */
export class Erasure extends GroupStore {
  staysWithEmail(email: string): Promise<Stay[]> {
    return this.#stays(eq(bookings.guestEmail, email));
  }

  staysWithId(bookingId: string): Promise<Stay[]> {
    return this.#stays(eq(bookings.bookingId, bookingId));
  }

  async plan(
    tables: readonly SQLiteTable[],
    guest: Guest,
    mentions: readonly Mention[],
    now: string,
  ): Promise<ErasurePlan> {
    const guestTables = tables.flatMap((table) => {
      const { erasure } = rulesOf(table);
      return "notPersonal" in erasure ? [] : { ...erasure, table: table as GroupTable };
    });
    const rows: Record<string, number> = {};
    const redactions: Change[][] = [];
    for (const declared of guestTables) {
      const found = await this.#count(declared, guest);
      if (found > 0) rows[getTableName(declared.table)] = found;
      for (const column of declared.freeText?.columns ?? []) {
        redactions.push(...(await this.#redactions(declared, column, guest, mentions)));
      }
    }
    const erasures = guestTables.flatMap((declared) => this.#erase(declared, guest, now));
    const changes = [this.#staffUnchanged(guest), ...redactions.flat(), ...erasures];
    return { rows, mentions: redactions.length, changes };
  }

  #stays(which: SQL): Promise<Stay[]> {
    const { propertyId, bookingId, guestName: name, guestEmail: email, phone } = bookings;
    return this.db
      .select({ propertyId, bookingId, name, email, phone })
      .from(bookings)
      .where(this.own(bookings, which));
  }

  async #count(declared: GuestTable, guest: Guest): Promise<number> {
    const counted = this.db.select({ rows: count() }).from(declared.table);
    return (await counted.where(this.#within(declared, declared.rows(guest))).get())?.rows ?? 0;
  }

  /** The rows are found again in the commit, so one that was added meanwhile goes too. */
  #erase(declared: GuestTable, guest: Guest, now: string): Change[] {
    const { table, erases, stamps = [] } = declared;
    const own = declared.rows(guest);
    if (erases === "rows") return [write(sql`DELETE FROM ${table} WHERE ${this.#within(declared, own)}`)];
    const assignments = [
      ...Object.entries(erases).map(([name, value]) => assign(name, value)),
      ...stamps.map((name) => assign(name, sql`coalesce(${sql.identifier(name)}, ${now})`)),
    ];
    return assignments.length > 0 ? [this.#update(declared, own, assignments)] : [];
  }

  /** Each goes through only on the text that was read. */
  async #redactions(
    declared: GuestTable,
    column: SQLiteColumn,
    guest: Guest,
    mentions: readonly Mention[],
  ): Promise<Change[][]> {
    const { erases, freeText } = declared;
    const isErasedAnyway = erases === "rows" || column.name in erases ? declared.rows(guest) : sql`FALSE`;
    const suspects = sql`${holdsClue(column, mentions)} AND (${isErasedAnyway}) IS NOT TRUE`;
    const redact = redactor(mentions);
    const redactions: Change[][] = [];
    for await (const [text = "", ...key] of this.#texts(declared, column, suspects)) {
      const redacted = redact(text);
      if (redacted === text) continue;
      const asRead = sql`${freeText?.key} = ${key} AND ${column} = ${text}`;
      redactions.push([this.#update(declared, asRead, [assign(column.name, redacted)]), ONE_ROW_CHANGED]);
    }
    return redactions;
  }

  /** Each text, followed by its row's key. */
  async *#texts(declared: GuestTable, column: SQLiteColumn, which: SQL): AsyncIterable<string[]> {
    const key = sql.join([...(declared.freeText?.key ?? [])], sql`, `);
    let after: string[] | undefined;
    do {
      const rest = after ? sql`${which} AND (${key}) > ${after}` : which;
      const page = await this.db.values<string[]>(sql`SELECT ${column}, ${key} FROM ${declared.table}
        WHERE ${this.#within(declared, rest)} ORDER BY ${key} LIMIT ${TEXTS_PER_READ}`);
      yield* page;
      after = page[TEXTS_PER_READ - 1]?.slice(1);
    } while (after);
  }

  #update(declared: GuestTable, which: SQL, assignments: readonly SQL[]): Change {
    const { table, revision } = declared;
    const raised = revision ? [assign(revision.name, sql`${revision} + 1`)] : [];
    const all = sql.join([...assignments, ...raised], sql`, `);
    return write(sql`UPDATE ${table} SET ${all} WHERE ${this.#within(declared, which)}`);
  }

  #staffUnchanged(guest: Guest): Change {
    const staffRoles = sql`${isPerson(grants.personId, guest)} AND ${grants.role} <> 'guest'`;
    const isStaff = sql`EXISTS (SELECT 1 FROM ${grants} WHERE ${this.#within({ table: grants }, staffRoles)})`;
    return precondition(sql`${isStaff} = ${Number(guest.isStaff)}`);
  }

  #within({ table }: Pick<GuestTable, "table">, which: SQL): SQL {
    return sql`${this.own(table)} AND (${which})`;
  }
}

function assign(name: string, value: SQL | string | null): SQL {
  return sql`${sql.identifier(name)} = ${value}`;
}

/** Not LIKE, whose patterns D1 limits to 50 bytes. */
function holdsClue(column: SQLiteColumn, mentions: readonly Mention[]): SQL {
  const squeezed = PHONE_SEPARATORS.reduce(
    (text, separator) => sql`replace(${text}, ${separator}, '')`,
    sql`lower(${column})`,
  );
  const clues = JSON.stringify([...new Set(mentions.map(({ clue }) => clue))]);
  return sql`${column} IS NOT NULL AND EXISTS (SELECT 1 FROM json_each(${clues}) WHERE instr(${squeezed}, value))`;
}
