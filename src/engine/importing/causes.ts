// Rows with one cause are told once.
import type { Remark } from "./report.ts";

export interface Cause {
  readonly count: number;
  /** "7", or "2–40, 52 and 9 more". */
  readonly rows: string;
  readonly reason: string;
}

const MAX_RUNS_SHOWN = 5;
/** A quoted word tells causes apart. A figure, such as an amount or another row's number, does not. */
const QUOTED_OR_FIGURE = /("[^"]*")|\d(?:[\d.,:-]*\d)?/g;

/** The commonest first. */
export function causesOf(remarks: readonly Remark[]): Cause[] {
  const groups = new Map<string, Remark[]>();
  for (const remark of remarks) {
    const key = remark.reason.replace(QUOTED_OR_FIGURE, "$1");
    const group = groups.get(key) ?? [];
    group.push(remark);
    groups.set(key, group);
  }
  return [...groups.values()].map(causeOf).sort((one, other) => other.count - one.count);
}

function causeOf(group: readonly Remark[]): Cause {
  const { row = 0, reason = "" } = group[0] ?? {};
  const rows = [...new Set(group.map((remark) => remark.row))].sort((one, other) => one - other);
  const isUniform = group.every((remark) => remark.reason === reason);
  return {
    count: rows.length,
    rows: describeRows(rows),
    reason: isUniform ? reason : `${reason} (row ${row}; the others are alike)`,
  };
}

function describeRows(rows: readonly number[]): string {
  const runs: { from: number; to: number }[] = [];
  for (const row of rows) {
    const last = runs.at(-1);
    if (last?.to === row - 1) last.to = row;
    else runs.push({ from: row, to: row });
  }
  const shown = runs.slice(0, MAX_RUNS_SHOWN).map(({ from, to }) => (from === to ? from : `${from}–${to}`));
  const rest = runs.slice(MAX_RUNS_SHOWN).reduce((sum, { from, to }) => sum + to - from + 1, 0);
  return `${shown.join(", ")}${rest > 0 ? ` and ${rest.toLocaleString("en")} more` : ""}`;
}
