import type { Receipt } from "../../engine/audit/record.ts";
import { GROUP_TABLE } from "../../features/backup/protocol.ts";
import type { AdminApi } from "../api.ts";
import { type BackupSummary, type Entry, type Lines, readBackup } from "./format.ts";

/** In characters. At three bytes each, a chunk still fits D1's 2 MB for one value. */
const CHUNK_LENGTH = 500_000;

export interface Restored extends BackupSummary {
  readonly resumed: boolean;
  /** The record of the restore itself. */
  readonly record: Receipt;
}

/** Reads the file twice: first only to check it, so that a bad one is refused before anything is written. */
export async function restoreBackup(
  api: Pick<AdminApi, "request">,
  lines: Lines,
  passphrase: string,
): Promise<Restored> {
  const { manifest, counts } = await readBackup(lines, passphrase);
  const { resumed } = await api.request<{ resumed: boolean }>("POST", "/restore/start", manifest);

  let groupRow: Entry["row"] | undefined;
  let chunk: Entry[] = [];
  let length = 0;
  async function sendChunk(): Promise<void> {
    if (chunk[0] === undefined) return;
    const body = { id: manifest.id, group: manifest.group, table: chunk[0].table };
    await api.request("POST", "/restore/rows", { ...body, rows: chunk.map(({ row }) => row) });
    chunk = [];
    length = 0;
  }
  await readBackup(lines, passphrase, async (entry) => {
    if (entry.table === GROUP_TABLE) {
      groupRow = entry.row;
      return;
    }
    if (entry.table !== chunk[0]?.table || length >= CHUNK_LENGTH) await sendChunk();
    chunk.push(entry);
    length += JSON.stringify(entry.row).length;
  });
  await sendChunk();

  const completion = { ...manifest, counts, group_row: groupRow };
  const { record } = await api.request<{ record: Receipt }>("POST", "/restore/finish", completion);
  return { manifest, counts, resumed, record };
}
