// When records leave the database by themselves, and when an admin must hear that they do not.
import type { GroupDatabase } from "../../../engine/store/database.ts";
import { DAY_MS, later } from "../../../kernel/dates.ts";
import type { Settings } from "../../../kernel/settings.ts";
import { measure, oldestSince } from "../store/log-size.ts";
import { SEGMENT_SIZE } from "./segment.ts";

const MB = 1_000_000;
/** What a group keeps in a database that has grown too large. */
const KEPT_WHEN_LARGE = 10_000;
/** How long old records wait to fill a segment, so that a quiet group does not make a tiny one each hour. */
const PATIENCE_MS = 7 * DAY_MS;
/** Of the 10 GB that D1 allows. */
const NEARLY_FULL_MB = 8000;

/** The last record that should be archived by now, as far as the next segment reaches. 0 if none should. */
export async function dueThrough(database: GroupDatabase, settings: Settings, now: string): Promise<number> {
  const { bytes, oldest, length } = await measure(database);
  if (oldest === null) return 0;
  const full = oldest.seq + SEGMENT_SIZE - 1;
  if (bytes >= settings.AUDIT_ARCHIVE_ABOVE_MB * MB && full <= length - KEPT_WHEN_LARGE) return full;

  const cutoff = later(now, -settings.AUDIT_ARCHIVE_AFTER_DAYS * DAY_MS);
  if (oldest.at >= cutoff) return 0;
  const through = ((await oldestSince(database, cutoff, full)) ?? Math.min(full + 1, length)) - 1;
  return through === full || oldest.at < later(cutoff, -PATIENCE_MS) ? through : 0;
}

/** What an admin should be told of the database's size, if anything. */
export async function sizeWarning(database: GroupDatabase, settings: Settings): Promise<string | undefined> {
  const megabytes = (await measure(database)).bytes / MB;
  const lacks = database.archive === undefined ? "R2 bucket" : !settings.AUDIT_SIGNING_KEY && "signing key";
  if (megabytes < Math.min(NEARLY_FULL_MB, lacks ? settings.AUDIT_ARCHIVE_ABOVE_MB : Infinity))
    return undefined;
  const size = `The database holds ${(megabytes / 1000).toFixed(1)} of its 10 GB, and every call fails once it is full.`;
  return lacks
    ? `${size} The audit log is not archived, because the server has no ${lacks}. Tell its operator`
    : `${size} Archiving the audit log has not made room. Tell the server's operator`;
}
