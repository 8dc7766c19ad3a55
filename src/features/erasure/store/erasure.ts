import { count, getTableName, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import { type Particulars, PHONE_SEPARATORS } from "../../../engine/erasure/mentions.ts";
import type { Change } from "../../../engine/store/database.ts";
import {
  type ErasureRule,
  type FreeText,
  type Guest,
  isPerson,
  type Texts,
  UNIQUE_ENDING,
} from "../../../engine/store/erasure.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { ONE_ROW_CHANGED, precondition, write } from "../../../engine/store/sql.ts";
import { type GroupTable, rulesOf } from "../../../engine/store/table.ts";
import { grants } from "../../access/schema.ts";
import { bookings } from "../../bookings/schema.ts";

/** How a guest is found in the texts of others. */
export interface Search {
  readonly clues: readonly string[];
  /** With this, only the records of these days are searched. */
  readonly days?: { readonly first: string; readonly last: string } | undefined;
  redact(text: string, spared: Particulars | null): string;
}

export interface ErasurePlan {
  /** How many rows are the guest's own, by table. A table with none is left out. */
  readonly rows: Readonly<Record<string, number>>;
  /** How many texts of others name the guest. */
  readonly mentions: number;
  readonly changes: readonly Change[];
}

const ROWS_PER_READ = 500;
const ACCENTED = "À-ɏḀ-ỿ";
/** D1 limits a pattern to 50 bytes. */
const GLOB_LETTERS = 3;

type GuestTable = ErasureRule & { readonly table: GroupTable };
type Redactions = Pick<ErasurePlan, "mentions" | "changes">;

/** Carries out the tables' erasure rules for one group. */
export class Erasure extends GroupStore {
  async plan(
    tables: readonly SQLiteTable[],
    guest: Guest,
    search: Search,
    now: string,
  ): Promise<ErasurePlan> {
    const guestTables = tables.flatMap((table) => {
      const { erasure } = rulesOf(table);
      return "notPersonal" in erasure ? [] : { ...erasure, table: table as GroupTable };
    });
    const rows: Record<string, number> = {};
    const redactions: Redactions[] = [];
    for (const declared of guestTables) {
      const found = await this.#count(declared, guest);
      if (found > 0) rows[getTableName(declared.table)] = found;
      if (declared.freeText) redactions.push(await this.#redact(declared, declared.freeText, guest, search));
    }
    const erasures = guestTables.flatMap((declared) => this.#erase(declared, guest, now));
    return {
      rows,
      mentions: redactions.reduce((sum, { mentions }) => sum + mentions, 0),
      changes: [this.#staffUnchanged(guest), ...redactions.flatMap(({ changes }) => changes), ...erasures],
    };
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

  /** Each row's change goes through only on the texts that were read. */
  async #redact(declared: GuestTable, freeText: FreeText, guest: Guest, search: Search): Promise<Redactions> {
    const { erases } = declared;
    const { key, columns, reduces = {}, follows, isUnique } = freeText;
    const own = declared.rows(guest);
    const candidates = sql`(${own}) OR ${isSuspect(freeText, search)}`;
    const changes: Change[] = [];
    let mentions = 0;
    for await (const { isOwn, spared, texts } of this.#rows(declared, freeText, own, candidates)) {
      const changed = columns.flatMap((column) => {
        const { name } = column;
        const text = texts[name] ?? null;
        if (text === null || (isOwn && (erases === "rows" || name in erases))) return [];
        const reduce = isOwn ? reduces[name] : undefined;
        const redacted = redactIn(column, text, (part) => search.redact(part, spared));
        const left = reduce?.(redacted) ?? redacted;
        if (left !== text && reduce === undefined) mentions += 1;
        return left === text ? [] : [[name, left] as const];
      });
      if (changed.length === 0) continue;
      const assignments = changed.map(([name, text]) =>
        assign(name, isUnique ? sql`${text} || ${UNIQUE_ENDING}` : text),
      );
      if (follows)
        assignments.push(
          assign(follows.column.name, follows.derive({ ...texts, ...Object.fromEntries(changed) })),
        );
      const asRead = [...key, ...columns, ...(follows?.from ?? [])].map(
        (column) => sql`${column} IS ${texts[column.name]}`,
      );
      changes.push(this.#update(declared, sql.join(asRead, sql` AND `), assignments), ONE_ROW_CHANGED);
    }
    return { mentions, changes };
  }

  async *#rows(
    declared: GuestTable,
    { key, columns, follows, stay }: FreeText,
    own: SQL,
    which: SQL,
  ): AsyncIterable<{ isOwn: boolean; spared: Particulars | null; texts: Texts }> {
    const read = [...key, ...columns, ...(follows?.from ?? [])];
    const order = sql.join([...key], sql`, `);
    let after: (string | null)[] | undefined;
    do {
      const rest = after ? sql`(${which}) AND (${order}) > ${after}` : which;
      const named = read.map((column, place) => sql`${column} AS ${sql.identifier(`c${place}`)}`);
      const page = await this.db.values<
        (string | null)[]
      >(sql`SELECT ${sql.join(named, sql`, `)}, ${this.#guestOf(stay)}, (${own}) IS TRUE
        FROM ${declared.table} WHERE ${this.#within(declared, rest)} ORDER BY ${order} LIMIT ${ROWS_PER_READ}`);
      for (const row of page) {
        const texts = Object.fromEntries(read.map(({ name }, place) => [name, row[place] ?? null]));
        const isOwn = Boolean(row.at(-1));
        yield { isOwn, spared: isOwn ? null : JSON.parse(row.at(-2) ?? "null"), texts };
      }
      after = page[ROWS_PER_READ - 1]?.slice(0, key.length);
    } while (after);
  }

  /** As JSON. */
  #guestOf(stay: FreeText["stay"]): SQL {
    if (stay === undefined) return sql`NULL`;
    return sql`(SELECT json_object('name', stay.guest_name, 'email', stay.guest_email, 'phone', stay.phone)
      FROM ${bookings} AS stay WHERE stay.hotel_group_id = ${this.groupId}
        AND stay.booking_id = ${stay.bookingId} AND stay.property_id = ${stay.propertyId})`;
  }

  #update(declared: GuestTable, which: SQL, assignments: readonly SQL[]): Change {
    const { table, revision } = declared;
    const raised = revision ? [assign(revision.name, sql`${revision} + 1`)] : [];
    const all = sql.join([...assignments, ...raised], sql`, `);
    return write(sql`UPDATE ${table} SET ${all} WHERE ${this.#within(declared, which)}`);
  }

  #staffUnchanged(guest: Guest): Change {
    const staffRoles = sql`${isPerson(grants.personId, guest)} AND ${grants.role} <> 'guest'`;
    return precondition(sql`(SELECT count(DISTINCT ${grants.personId}) FROM ${grants}
      WHERE ${this.#within({ table: grants }, staffRoles)}) = ${guest.people.filter(({ isStaff }) => isStaff).length}`);
  }

  #within({ table }: Pick<GuestTable, "table">, which: SQL): SQL {
    return sql`${this.own(table)} AND (${which})`;
  }
}

function assign(name: string, value: SQL | string | null): SQL {
  return sql`${sql.identifier(name)} = ${value}`;
}

/** JSON is redacted string by string, as an escape such as `\n` would run into the name after it. */
function redactIn(column: SQLiteColumn, text: string, redact: (text: string) => string): string {
  if (column.dataType !== "json") return redact(text);
  return text.replace(/"(?:[^"\\]|\\.)*"/g, (quoted) => JSON.stringify(redact(JSON.parse(quoted))));
}

function isSuspect({ columns, date }: FreeText, { clues, days }: Search): SQL {
  if (days && !date) return sql`FALSE`;
  const all = sql.join(
    columns.map((column) => sql`coalesce(${column}, '')`),
    sql` || `,
  );
  const squeezed = PHONE_SEPARATORS.reduce(
    (text, separator) => sql`replace(${text}, ${separator}, '')`,
    sql`lower(${all})`,
  );
  const isInTime = days ? sql`substr(${date}, 1, 10) BETWEEN ${days.first} AND ${days.last}` : sql`TRUE`;
  const sought = [...new Set(clues)].map((clue) => [
    clue,
    accented(clue.slice(0, GLOB_LETTERS)),
    accented(clue.slice(-GLOB_LETTERS)),
  ]);
  return sql`(${isInTime} AND ${all} <> ''
    AND EXISTS (SELECT 1 FROM json_each(${JSON.stringify(sought)}) WHERE instr(${squeezed}, value ->> 0)
      OR (${all} GLOB ${`*[${ACCENTED}]*`} AND ${squeezed} GLOB (value ->> 1) AND ${squeezed} GLOB (value ->> 2))))`;
}

/** A pattern for these letters, any of which may have an accent: a PMS often drops what a note keeps. */
function accented(letters: string): string {
  return `*${[...letters].map((letter) => `[${letter}${ACCENTED}]`).join("")}*`;
}
