import { withoutErasedGuests } from "../../engine/erasure/incoming.ts";
import { type CheckedRow, type ChunkRow, checkChunk, compare } from "../../engine/importing/chunks.ts";
import { type Hotels, type Identified, type Kind, keyOf } from "../../engine/importing/kind.ts";
import { emptyTally, type Tally } from "../../engine/importing/report.ts";
import { planMarks, type Step, stepsOf } from "../../engine/importing/store/steps.ts";
import { ImportedTable } from "../../engine/importing/store.ts";
import type { Values } from "../../engine/importing/values.ts";
import type { Change, GroupDatabase } from "../../engine/store/database.ts";
import { currenciesUnchanged } from "./store.ts";

export interface RowsPlan {
  readonly tally: Tally;
  /** The rows that could be read, each under the key that it is stored by. */
  readonly checked: readonly CheckedRow[];
  readonly changes: readonly Change[];
  readonly changesAccess: boolean;
  readonly additions: readonly Values[];
  /** What an undo needs. */
  readonly steps: readonly Step[];
  /** Set when the changes reach beyond the kind's own table, where no undo follows them. */
  readonly hasSideEffects: boolean;
}

/** The one way in for files and connectors alike: checks rows, compares them with what is stored, and plans the difference. */
export async function planRows(
  database: GroupDatabase,
  kind: Kind,
  rows: readonly ChunkRow[],
  hotels: Hotels,
): Promise<RowsPlan> {
  const table = new ImportedTable(database, kind);
  const tally = emptyTally();
  const sent = checkChunk(kind, rows, hotels, tally);
  const { rows: checked, around }: Identified = (await kind.identify?.(sent, database, tally)) ?? {
    rows: sent,
  };
  const stored = await table.matching(checked.map(({ record }) => record));
  const screened = await withoutErasedGuests(database, kind, checked, stored, tally);
  const { additions, amendments } = compare(
    kind,
    screened.rows,
    stored.map((record) => withCurrency(record, hotels)),
    tally,
  );
  const writes = [...table.add(additions), ...table.amend(amendments)];
  const ofHotels = kind.perHotel ? [currenciesUnchanged(database, hotels)] : [];
  const guards = writes.length > 0 ? [...ofHotels, ...screened.guards] : [];
  const allWrites = around?.(writes) ?? writes;
  const rejected = new Set(tally.rejected.map(({ row }) => row));
  const taken = new Set(checked.flatMap(({ row, record }) => (rejected.has(row) ? [] : keyOf(kind, record))));
  const returned = stored.filter((record) => record.last_seen && taken.has(keyOf(kind, record)));
  const seenAgain = planMarks(kind, database.groupId, returned, null);
  return {
    tally,
    checked,
    changes: [...guards, ...allWrites, ...seenAgain.changes],
    additions,
    steps: [...stepsOf(kind, database.groupId, { additions, amendments }), ...seenAgain.steps],
    hasSideEffects: allWrites.length > writes.length,
    changesAccess: table.changesAccess(amendments),
  };
}

/** A file states the currency on each row, while the database keeps it once, with the hotel. */
export function withCurrency(record: Values, hotels: Hotels): Values {
  return { currency: hotels.get(String(record.property))?.currency ?? null, ...record };
}
