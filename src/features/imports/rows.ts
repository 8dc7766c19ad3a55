import { type ChunkRow, checkChunk, compare } from "../../engine/importing/chunks.ts";
import type { Hotels, Kind } from "../../engine/importing/kind.ts";
import { emptyTally, type Tally } from "../../engine/importing/report.ts";
import { ImportedTable } from "../../engine/importing/store.ts";
import type { Values } from "../../engine/importing/values.ts";
import type { Change, GroupDatabase } from "../../engine/store/database.ts";
import { currenciesUnchanged } from "./store.ts";

export interface RowsPlan {
  readonly tally: Tally;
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
  const checked = checkChunk(kind, rows, hotels, tally);
  const stored = await table.matching(checked.map(({ record }) => record));
  const { additions, amendments } = compare(
    kind,
    checked,
    stored.map((record) => withCurrency(record, hotels)),
    tally,
  );
  const writes = [...table.add(additions), ...table.amend(amendments)];
  const guards = kind.perHotel && writes.length > 0 ? [currenciesUnchanged(database, hotels)] : [];
  return { tally, changes: [...guards, ...writes], changesAccess: table.changesAccess(amendments) };
}

/** A file states the currency on each row, while the database keeps it once, with the hotel. */
export function withCurrency(record: Values, hotels: Hotels): Values {
  return { currency: hotels.get(String(record.property))?.currency ?? null, ...record };
}
