// Keeps erased guests out of what files and connectors send.
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { CheckedRow } from "../importing/chunks.ts";
import { type Kind, keyOf } from "../importing/kind.ts";
import type { Tally } from "../importing/report.ts";
import type { Values } from "../importing/values.ts";
import type { Change, GroupDatabase } from "../store/database.ts";
import { rulesOf } from "../store/table.ts";
import { Marks } from "./store.ts";

export interface Screened {
  readonly rows: readonly CheckedRow[];
  /** They go before the rows' writes. */
  readonly guards: readonly Change[];
}

/** Gives the rows as an erasure would have left them. `stored` has those that are known already. */
export async function withoutErasedGuests(
  database: GroupDatabase,
  kind: Kind,
  rows: readonly CheckedRow[],
  stored: readonly Values[],
  tally: Tally,
): Promise<Screened> {
  const { erasure } = rulesOf(kind.table);
  if ("notPersonal" in erasure) return { rows, guards: [] };
  if (erasure.erases === "rows") return withoutTheirRows(database, kind, rows, stored, tally);
  if (erasure.freeText === undefined) return { rows, guards: [] };
  const { columns, date, reduces = {} } = erasure.freeText;
  const namesOf = (among: readonly (SQLiteColumn | undefined)[]): string[] =>
    Object.entries(kind.stored).flatMap(([name, column]) => (among.includes(column) ? name : []));
  const [names, [dateName = ""]] = [namesOf(columns), namesOf([date])];
  const textsOf = (record: Values): [string, string][] =>
    names.flatMap((name) => (typeof record[name] === "string" ? [[name, record[name]]] : []));

  const known = new Map(stored.map((record) => [keyOf(kind, record), record]));
  const whole = (record: Values): Values => ({ ...known.get(keyOf(kind, record)), ...record });
  const marks = new Marks(database);
  const state = await marks.state();
  const { marker, latest } = state;
  const texts = new Set(
    latest === 0 ? [] : rows.flatMap(({ record }) => textsOf(record).map(([, text]) => text)),
  );
  const [lastDates, ofErased = []] = await Promise.all([
    marks.lastDatesOf([...new Set([...texts].flatMap((text) => marker.marksIn(text)))]),
    kind.ofErasedGuests?.(
      rows.map(({ record }) => whole(record)),
      database,
    ),
  ]);
  const erasedKeys = new Set(ofErased.map((record) => keyOf(kind, record)));

  const screen = (record: Values): Values => {
    const after = whole(record);
    const guest = kind.guestOf?.(after);
    const own = guest ? marker.mentionsOf(guest).map(({ mark }) => mark) : [];
    const isErased = (mark: string): boolean =>
      lastDates.has(mark) &&
      String(after[dateName] ?? "") <= String(lastDates.get(mark)) &&
      !own.includes(mark);
    const screened = textsOf(record).map(([name, text]) => {
      const redacted = marker.redact(text, isErased);
      const reduce = erasedKeys.has(keyOf(kind, record)) ? reduces[name] : undefined;
      return [name, reduce?.(redacted) ?? redacted];
    });
    return { ...record, ...Object.fromEntries(screened) };
  };
  const isUntouched = lastDates.size === 0 && erasedKeys.size === 0;
  return {
    rows: isUntouched ? rows : rows.map(({ row, record }) => ({ row, record: screen(record) })),
    guards: [marks.noneSince(state)],
  };
}

/** Where an erasure deletes a guest's rows whole, none is added again. */
async function withoutTheirRows(
  database: GroupDatabase,
  kind: Kind,
  rows: readonly CheckedRow[],
  stored: readonly Values[],
  tally: Tally,
): Promise<Screened> {
  const known = new Set(stored.map((record) => keyOf(kind, record)));
  const additions = rows.map(({ record }) => record).filter((record) => !known.has(keyOf(kind, record)));
  const marks = new Marks(database);
  const state = await marks.state();
  const theirs = new Set(state.latest === 0 ? [] : await kind.ofErasedGuests?.(additions, database));
  for (const { row } of rows.filter(({ record }) => theirs.has(record))) {
    tally.unchanged += 1;
    tally.warnings.push({ row, reason: "this guest was erased, so the row was left out" });
  }
  return { rows: rows.filter(({ record }) => !theirs.has(record)), guards: [marks.noneSince(state)] };
}
