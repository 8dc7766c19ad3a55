// What is done with one chunk of rows: check it again, and compare it with what is stored.

import { invalid } from "../../kernel/refusal.ts";
import { type Hotels, type Kind, keyOf } from "./kind.ts";
import { type Cells, readRecord } from "./records.ts";
import { claimKey, orReject, type Tally } from "./report.ts";
import type { Amendment, Values } from "./values.ts";

export const MAX_CHUNK_ROWS = 1000;
/** At three bytes a character, a chunk still fits in one of D1's 2 MB parameters. */
export const MAX_CHUNK_CHARACTERS = 500_000;

export interface ChunkRow {
  readonly row: number;
  readonly cells: Cells;
}

export interface CheckedRow {
  readonly row: number;
  readonly record: Values;
}

export interface Difference {
  readonly additions: Values[];
  readonly amendments: Amendment[];
}

export function checkChunk(
  kind: Kind,
  rows: readonly ChunkRow[],
  hotels: Hotels,
  tally: Tally,
): CheckedRow[] {
  const rowsByKey = new Map<string, number>();
  const check = ({ row, cells }: ChunkRow): CheckedRow => {
    const record = readRecord(kind, cells, { hotels, decimal: "point" });
    // Like rows can be counted only over a whole file.
    const blank = kind.key.find((name) => (record[name] ?? null) === null);
    if (blank !== undefined) throw invalid`${blank} is required`;
    claimKey(rowsByKey, keyOf(kind, record), row);
    return { row, record };
  };
  return rows.flatMap((sent) => orReject(tally, sent.row, () => check(sent)) ?? []);
}

export function compare(
  kind: Kind,
  rows: readonly CheckedRow[],
  stored: readonly Values[],
  tally: Tally,
): Difference {
  const known = new Map(stored.map((record) => [keyOf(kind, record), record]));
  const { additions, amendments }: Difference = { additions: [], amendments: [] };
  const defaults = defaultsOf(kind);
  for (const { row, record: sent } of rows) {
    const before = known.get(keyOf(kind, sent));
    const record = (before && kind.admit?.(before, sent)) ?? sent;
    if (before === undefined) {
      additions.push({ ...defaults, ...record, ...derivedFrom(kind, record) });
      const reason = kind.checkAddition?.(record);
      if (reason !== undefined) tally.warnings.push({ row, reason });
    } else if (Object.keys(differing(before, record)).length === 0) tally.unchanged += 1;
    else orReject(tally, row, () => amendments.push(amend(kind, before, { row, record }, tally)));
  }
  tally.created += additions.length;
  tally.updated += amendments.length;
  return { additions, amendments };
}

function amend(kind: Kind, before: Values, { row, record }: CheckedRow, tally: Tally): Amendment {
  const after = { ...before, ...record };
  kind.check?.(after);
  const reason = kind.checkChange?.(before, after);
  if (reason !== undefined) tally.warnings.push({ row, reason });
  return { before, changed: differing(before, { ...record, ...derivedFrom(kind, after, before) }) };
}

function differing(before: Values, record: Values): Values {
  const entries = Object.entries(record).filter(
    ([name, value]) => value !== before[name] && JSON.stringify(value) !== JSON.stringify(before[name]),
  );
  return Object.fromEntries(entries);
}

function defaultsOf(kind: Kind): Values {
  return Object.fromEntries(
    Object.entries(kind.columns).flatMap(([name, column]) =>
      column.default === undefined ? [] : [[name, column.default]],
    ),
  );
}

function derivedFrom({ derived = {} }: Kind, record: Values, before?: Values): Values {
  const values = Object.entries(derived).map(([name, derive]) => [name, derive(record, before)]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}
