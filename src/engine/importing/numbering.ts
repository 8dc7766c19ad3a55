// Two rows can be alike in everything and still be two things: two coffees paid by card, a bill entered twice.
import { createHash } from "node:crypto";
import { type Kind, keyOf } from "./kind.ts";
import type { Layout } from "./layout.ts";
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

/** Adds a count to an id that an earlier, different row had. The first row keeps the id as it is. */
export function idSharer(
  kind: Kind,
  { toldApartBy }: Layout,
): (record: Values, cells: Readonly<Record<string, string>>) => Values {
  const column = kind.numbered?.column;
  const marksByKey = new Map<string, string[]>();
  return (record, cells) => {
    if (toldApartBy === undefined || column === undefined) return record;
    const [key, mark] = [keyOf(kind, record), JSON.stringify(toldApartBy.map((name) => cells[name]))];
    const marks = [...new Set(marksByKey.get(key)).add(mark)];
    marksByKey.set(key, marks);
    const count = marks.indexOf(mark) + 1;
    return count === 1 ? record : { ...record, [column]: `${record[column]}-${count}` };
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
