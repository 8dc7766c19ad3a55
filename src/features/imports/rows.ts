import { type CheckedRow, type ChunkRow, checkChunk, compare } from "../../engine/importing/chunks.ts";
import type { Hotels, Identified, Kind } from "../../engine/importing/kind.ts";
import { emptyTally, type Tally } from "../../engine/importing/report.ts";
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
  const { additions, amendments } = compare(
    kind,
    checked,
    stored.map((record) => withCurrency(record, hotels)),
    tally,
  );
  const writes = [...table.add(additions), ...table.amend(amendments)];
  const guards = kind.perHotel && writes.length > 0 ? [currenciesUnchanged(database, hotels)] : [];
  return {
    tally,
    checked,
    changes: [...guards, ...(around?.(writes) ?? writes)],
    changesAccess: table.changesAccess(amendments),
  };
}

/** A file states the currency on each row, while the database keeps it once, with the hotel. */
export function withCurrency(record: Values, hotels: Hotels): Values {
  return { currency: hotels.get(String(record.property))?.currency ?? null, ...record };
}
