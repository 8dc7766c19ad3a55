// A segment is a stretch of a log as gzipped JSON Lines. Its name holds its hash, so no other content can replace it.
import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { type Refusal, unavailable } from "../../../kernel/refusal.ts";
import { type GroupDatabase, loggable } from "../../store/database.ts";
import type { Checkpoint } from "../checkpoint.ts";
import type { AuditRecord } from "../record.ts";
import type { Segment } from "./schema.ts";

/** So that a listing of the bucket is in the log's order. */
const SEQ_DIGITS = 12;

/** Stores the records that end at this checkpoint, and returns only once they have been read back unchanged. */
export async function storeSegment(
  database: GroupDatabase,
  records: readonly AuditRecord[],
  checkpoint: Checkpoint,
): Promise<Segment> {
  const text = records.map((record) => `${JSON.stringify(record)}\n`).join("");
  const body = gzipSync(text);
  const times = records.map(({ at }) => at).sort();
  const segment: Segment = {
    groupId: database.groupId,
    firstSeq: checkpoint.size - records.length + 1,
    lastSeq: checkpoint.size,
    lastHash: checkpoint.head_hash,
    sha256: digestOf(body),
    bytes: body.byteLength,
    earliestAt: times[0] ?? "",
    latestAt: times.at(-1) ?? "",
  };
  const isStored = async (): Promise<boolean> => (await textOf(database, segment)) === text;
  // A run that was cut off may have left it, and a locked bucket would refuse it a second time.
  if (await isStored()) return segment;

  const options = { sha256: segment.sha256, customMetadata: { checkpoint: JSON.stringify(checkpoint) } };
  await usingBucket(database, notStored, (bucket) => bucket.put(keyOf(segment), body, options));
  if (!(await isStored())) throw notStored();
  return segment;
}

/** A line for each record, or null if the segment is missing or altered. It throws if it cannot tell. */
export async function linesOf(database: GroupDatabase, segment: Segment): Promise<string[] | null> {
  return (await textOf(database, segment))?.trimEnd().split("\n") ?? null;
}

async function textOf(database: GroupDatabase, segment: Segment): Promise<string | null> {
  const body = await usingBucket(database, unreachable, async (bucket) => {
    const object = await bucket.get(keyOf(segment));
    if (object?.size !== segment.bytes) return null;
    const bytes = await object.bytes();
    if (bytes.byteLength < object.size) throw new Error("The download was cut short.");
    return bytes;
  });
  return body && digestOf(body) === segment.sha256 ? gunzipSync(body).toString() : null;
}

async function usingBucket<Result>(
  { archive, groupId }: GroupDatabase,
  refusal: () => Refusal,
  use: (bucket: R2Bucket) => Promise<Result>,
): Promise<Result> {
  try {
    if (archive === undefined) throw new Error("The Worker has no ARCHIVE binding.");
    return await use(archive);
  } catch (error) {
    console.error({ event: "archive_unreachable", group: groupId, error: loggable(error) });
    throw refusal();
  }
}

function unreachable(): Refusal {
  return unavailable`The audit log's archive cannot be reached, so the server could not check it. Try again shortly.`;
}

function notStored(): Refusal {
  return unavailable`The audit log's archive did not keep what it was sent, so those records stay in the database. Try again shortly.`;
}

function keyOf({ groupId, firstSeq, lastSeq, sha256 }: Segment): string {
  const [first, last] = [firstSeq, lastSeq].map((seq) => String(seq).padStart(SEQ_DIGITS, "0"));
  return `${groupId}/${first}-${last}-${sha256}.jsonl.gz`;
}

function digestOf(body: Uint8Array): string {
  return createHash("sha256").update(body).digest("hex");
}
