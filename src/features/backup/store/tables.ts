import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { allOf } from "../../../engine/feature.ts";
import type { Services } from "../../../engine/services.ts";
import { outlineOf, rulesOf } from "../../../engine/store/table.ts";
import { invalid } from "../../../kernel/refusal.ts";
import type { TableOutline } from "../protocol.ts";

export interface CopiedTable extends TableOutline {
  readonly sealed: readonly string[];
  readonly revokedBy: string | undefined;
}

/** The tables that a backup holds, by their own rules. */
export function copiedTables({ features }: Pick<Services, "features">): CopiedTable[] {
  return allOf(features, "tables").flatMap((table) => {
    const { backup } = rulesOf(table);
    if (backup !== "copied" && "leftOut" in backup) return [];
    const { secret = [], sealed = [], revokedBy } = backup === "copied" ? {} : backup;
    const { name, columns, key } = outlineOf(table);
    return {
      name,
      columns: columnNames(columns),
      key: columnNames(key),
      secret: columnNames([...new Set([...secret, ...sealed])]),
      sealed: columnNames(sealed),
      revokedBy: revokedBy?.name,
    };
  });
}

export function copiedTable(tables: readonly CopiedTable[], name: string): CopiedTable {
  const table = tables.find((candidate) => candidate.name === name);
  if (table === undefined) throw invalid`A backup of this release has no table ${name}.`;
  return table;
}

export function columnNames(columns: readonly SQLiteColumn[]): string[] {
  return columns.map((column) => column.name);
}

/** For names from the schema only, never from a request. */
export function quoted(names: readonly string[], prefix = ""): string {
  return names.map((name) => `${prefix}"${name}"`).join(", ");
}
