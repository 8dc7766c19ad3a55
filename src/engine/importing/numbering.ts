// Two rows can be alike in everything and still be two things: two coffees paid by card, a bill entered twice.
import { createHash } from "node:crypto";
import { type Kind, keyOf } from "./kind.ts";
import type { Values } from "./values.ts";

const FINGERPRINT_CHARACTERS = 10;

/** Fills in a kind's numbered column. Counting starts afresh with each file, so a second import gives the same keys. */
export function numberer(kind: Kind): (record: Values) => Values {
  const { column, madeFrom, countedAs } = kind.numbered ?? {};
  const counts = new Map<string, number>();
  return (record) => {
    if (column === undefined || (record[column] ?? null) !== null) return record;
    const fingerprint = madeFrom ? fingerprintOf(madeFrom.map((name) => record[name] ?? null)) : null;
    const key = keyOf(kind, { ...record, ...countedAs?.(record), [column]: fingerprint });
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return { ...record, [column]: fingerprint === null ? count : `${fingerprint}-${count}` };
  };
}

/** Stored ids rest on this, so it must never change. */
function fingerprintOf(values: readonly unknown[]): string {
  const text = JSON.stringify(
    values.map((value) =>
      String(value ?? "")
        .toLowerCase()
        .replace(/\s/g, ""),
    ),
  );
  return createHash("sha256").update(text).digest("hex").slice(0, FINGERPRINT_CHARACTERS);
}
