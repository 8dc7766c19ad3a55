import { and, asc, between, desc, eq, gt, gte, lte, type SQL, sql } from "drizzle-orm";
import { GroupStore } from "../store/scope.ts";
import { isAmong } from "../store/sql.ts";
import { linesOf } from "./archive/bucket.ts";
import { auditSegments, auditSegmentTerms, type Segment } from "./archive/schema.ts";
import { fingerprintOf } from "./archive/store.ts";
import { type AuditRecord, EMPTY_CHAIN, type Receipt } from "./record.ts";
import { auditLog } from "./schema.ts";

/** What one search of the archive may cost. */
const MAX_SEGMENTS_CONSIDERED = 256;
const MAX_SEGMENTS_READ = 12;
const MAX_RECORDS_READ = 8000;

export interface ArchiveSearch {
  /** Each match has all of these, and lies in this period. */
  readonly terms: readonly string[];
  readonly from?: string | undefined;
  readonly to?: string | undefined;
  matches(record: AuditRecord): boolean;
}

export interface Matches {
  /** Newest first. */
  readonly seqs: readonly number[];
  /** Set when the budget ran out: records before this one were not searched. */
  readonly stoppedAt: number | null;
}

/**
 * Reads a group's records, from D1 and the archive alike. A segment is listed in the batch that deletes its
 * records, so what D1 turns out to lack is looked for in the archive afterwards. A missing or altered segment
 * is a gap, like deleted rows. An archive that cannot be reached is a refusal.
 */
export class LogReader extends GroupStore {
  #firstLostSeq: number | null = null;

  /** Where the earliest gap that this reader has met begins: a lost segment, or a record that was asked for. */
  get firstLostSeq(): number | null {
    return this.#firstLostSeq;
  }

  /** The last record that has left D1. */
  async archivedHead(): Promise<Receipt> {
    const [head = EMPTY_CHAIN] = await this.db
      .select({ seq: auditSegments.lastSeq, hash: auditSegments.lastHash })
      .from(auditSegments)
      .where(this.own(auditSegments))
      .orderBy(desc(auditSegments.lastSeq))
      .limit(1);
    return head;
  }

  /** In order. Fewer than `limit` means that the log ends there, or with `stopAtLoss` that a segment is lost. */
  async after(seq: number, limit: number, { stopAtLoss = false } = {}): Promise<AuditRecord[]> {
    const records: AuditRecord[] = [];
    for (let position = seq; records.length < limit; ) {
      const wanted = limit - records.length;
      let segment = await this.#segmentAfter(position);
      if (segment === undefined) {
        const rows = await this.#rows(gt(auditLog.seq, position), wanted);
        const mayHaveMoved = rows.length > 0 && rows[0]?.seq !== position + 1;
        segment = mayHaveMoved ? await this.#segmentAfter(position) : undefined;
        if (segment === undefined) return records.concat(rows);
      }
      const skipped = Math.max(0, position + 1 - segment.firstSeq);
      const lines = await this.#open(segment);
      if (stopAtLoss && lines.length === 0) break;
      records.push(...lines.slice(skipped, skipped + wanted).map(parse));
      position = segment.lastSeq;
    }
    return records;
  }

  /** Those of these records that the log has, newest first. */
  async among(seqs: readonly number[]): Promise<AuditRecord[]> {
    const [first, last] = [Math.min(...seqs), Math.max(...seqs)];
    // A range reads a third as many rows as a list does.
    const where =
      last - first + 1 === seqs.length ? between(auditLog.seq, first, last) : isAmong(auditLog.seq, seqs);
    const records = await this.#rows(where, seqs.length);
    let absent = seqs.filter((seq) => !records.some((record) => record.seq === seq));
    while (absent.length > 0) {
      const segment = await this.#segmentAfter(Math.min(...absent) - 1);
      if (segment === undefined) break;
      const lines = await this.#open(segment);
      records.push(...absent.flatMap((seq) => lines[seq - segment.firstSeq] ?? []).map(parse));
      absent = absent.filter((seq) => seq > segment.lastSeq);
    }
    const found = new Set(records.map(({ seq }) => seq));
    for (const seq of seqs) if (!found.has(seq)) this.#noteLoss(seq);
    return records.sort((one, other) => other.seq - one.seq);
  }

  /** The end of the archive is known without the bucket, so that signing goes on while that is away. */
  async holds({ seq, hash }: Receipt): Promise<boolean> {
    const [row] = await this.#rows(eq(auditLog.seq, seq), 1);
    const known = row ?? (await this.archivedHead());
    return (known.seq === seq ? known : (await this.among([seq]))[0])?.hash === hash;
  }

  /** Searches the archive back from record `last`, as far as one call may. */
  async searchArchive(search: ArchiveSearch, last: number): Promise<Matches> {
    const considered = await this.#candidates(search, last);
    const seqs: number[] = [];
    const read = { segments: 0, records: 0 };
    for (const { segment } of considered.filter(({ mayMatch }) => mayMatch)) {
      if (read.segments === MAX_SEGMENTS_READ || read.records >= MAX_RECORDS_READ) {
        return { seqs, stoppedAt: segment.lastSeq + 1 };
      }
      const lines = (await this.#open(segment)).slice(0, Math.max(0, last - segment.firstSeq + 1));
      const found = lines.map(parse).filter(search.matches);
      seqs.push(...found.map(({ seq }) => seq).reverse());
      read.segments += 1;
      read.records += lines.length;
    }
    const oldest = considered[MAX_SEGMENTS_CONSIDERED - 1]?.segment.firstSeq ?? 1;
    return { seqs, stoppedAt: oldest > 1 ? oldest : null };
  }

  async #candidates(
    { terms, from, to }: ArchiveSearch,
    last: number,
  ): Promise<{ segment: Segment; mayMatch: number }[]> {
    const newest = await this.#segmentAfter(last - 1);
    const { fingerprints, lastSeq } = auditSegmentTerms;
    // A segment whose fingerprints are gone is read, and so cannot be hidden that way.
    const mayHold = terms.map((term) => sql`instr(${fingerprints}, ${fingerprintOf(term)}) IS NOT 0`);
    return this.db
      .select({ segment: auditSegments, mayMatch: sql<number>`${and(...mayHold) ?? sql`1`}` })
      .from(auditSegments)
      .leftJoin(auditSegmentTerms, this.own(auditSegmentTerms, eq(lastSeq, auditSegments.lastSeq)))
      .where(
        this.own(
          auditSegments,
          lte(auditSegments.lastSeq, newest?.lastSeq ?? last),
          from === undefined ? undefined : gte(auditSegments.latestAt, from),
          to === undefined ? undefined : lte(auditSegments.earliestAt, to),
        ),
      )
      .orderBy(desc(auditSegments.lastSeq))
      .limit(MAX_SEGMENTS_CONSIDERED);
  }

  #segmentAfter(seq: number): Promise<Segment | undefined> {
    const where = this.own(auditSegments, gt(auditSegments.lastSeq, seq));
    return this.db
      .select()
      .from(auditSegments)
      .where(where)
      .orderBy(asc(auditSegments.lastSeq))
      .limit(1)
      .get();
  }

  async #open(segment: Segment): Promise<string[]> {
    const lines = await linesOf(this.database, segment);
    if (lines === null) this.#noteLoss(segment.firstSeq);
    return lines ?? [];
  }

  #noteLoss(seq: number): void {
    this.#firstLostSeq = Math.min(this.#firstLostSeq ?? Infinity, seq);
  }

  async #rows(where: SQL, limit: number): Promise<AuditRecord[]> {
    const rows = await this.db
      .select()
      .from(auditLog)
      .where(and(eq(auditLog.hotel_group_id, this.groupId), where))
      .orderBy(asc(auditLog.seq))
      .limit(limit);
    return rows.map(toRecord);
  }
}

function parse(line: string): AuditRecord {
  return JSON.parse(line);
}

function toRecord(row: typeof auditLog.$inferSelect): AuditRecord {
  const present = Object.entries(row).filter(([, value]) => value !== null);
  return Object.fromEntries(present) as unknown as AuditRecord;
}
