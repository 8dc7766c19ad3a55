// What the server and the CLI say to each other about a backup.
import { z } from "zod";
import { slugField } from "../../kernel/fields.ts";

export const GROUP_TABLE = "hotel_groups";
export const AUDIT_TABLE = "audit_log";

/** Values by SQL column name, as the database holds them. */
export const storedRow = z.record(z.string(), z.union([z.string(), z.number(), z.null()]));
export type StoredRow = z.infer<typeof storedRow>;

export interface TableOutline {
  readonly name: string;
  readonly columns: readonly string[];
  readonly key: readonly string[];
  /** The columns that a file may hold only under its passphrase. */
  readonly secret: readonly string[];
}

export interface BackupStart {
  readonly id: string;
  /** The last migration that the database has had. */
  readonly schema: string;
  readonly tables: readonly TableOutline[];
}

export interface RowPage {
  readonly rows: readonly StoredRow[];
  /** The `after` of the next page. */
  readonly next_after: string | null;
}

/** A row that changed after the backup began. It is null if it has been deleted. */
export interface ChangedRow {
  readonly table: string;
  readonly key: string;
  readonly row: StoredRow | null;
}

export const backupManifest = z.object({
  id: z.string().regex(/^[\w-]{1,64}$/),
  group: slugField,
  demo: z.boolean(),
  schema: z.string().max(200),
  /** The audit record at which the backup is consistent. */
  head: z.object({ seq: z.number().int().min(1), hash: z.string().length(64) }),
  columns: z.record(z.string(), z.array(z.string())),
});
export type BackupManifest = z.infer<typeof backupManifest>;

/** The pages, with these changes laid over them, are the group as it was at `head`. */
export interface BackupCut {
  readonly head: BackupManifest["head"];
  /** null if there are too many to read at one moment. */
  readonly changes: readonly ChangedRow[] | null;
}

export function keyOf({ key }: Pick<TableOutline, "key">, row: StoredRow): string {
  return JSON.stringify(key.map((column) => row[column]));
}
