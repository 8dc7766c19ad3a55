// A server's key stays with it, so what is sealed under that key travels opened, among a backup's secrets.
import { openSecret, sealSecret } from "../../engine/secrets.ts";
import type { Settings } from "../../kernel/settings.ts";
import type { StoredRow } from "./protocol.ts";
import type { CopiedTable } from "./store/tables.ts";

export function openRow(settings: Settings, table: CopiedTable, row: StoredRow): Promise<StoredRow> {
  return convert(table, row, (groupId, sealed) => openSecret(settings, groupId, sealed));
}

export function sealRow(settings: Settings, table: CopiedTable, row: StoredRow): Promise<StoredRow> {
  return convert(table, row, (groupId, text) => sealSecret(settings, groupId, text));
}

async function convert(
  { sealed }: CopiedTable,
  row: StoredRow,
  change: (groupId: string, value: string) => Promise<string>,
): Promise<StoredRow> {
  const converted = { ...row };
  for (const column of sealed) {
    const value = row[column];
    if (typeof value === "string") converted[column] = await change(String(row.hotel_group_id), value);
  }
  return converted;
}
