// The block index narrows where a search looks. The records themselves decide what matches.
import { and, desc, eq, gte, lte, type SQL, sql } from "drizzle-orm";
import { archivedThrough } from "../../../engine/audit/archive/store.ts";
import type { AuditRecord } from "../../../engine/audit/record.ts";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { isAmong, write } from "../../../engine/store/sql.ts";
import { auditBlocks, auditDays } from "../schema.ts";

export const BLOCK_SIZE = 64;
const MAX_BLOCKS_READ = 32;
const MAX_BLOCKS_CONSIDERED = 256;
/** Keeps a statement's one parameter well under D1's limit. */
const ENTRIES_PER_STATEMENT = 5000;

/** Rarest first, since a search walks the blocks of its first term. */
const FIELDS = ["request", "booking", "subject", "tool", "property", "status"] as const;
export type Terms = { readonly [Field in (typeof FIELDS)[number]]?: string | undefined };

/** Both ends are included. */
export type Stretch = readonly [first: number, last: number];

export interface Candidates {
  readonly stretches: readonly Stretch[];
  /** No match from here up lies outside `stretches`. */
  readonly coveredFrom: number;
}

export function termsOf(values: Terms): string[] {
  return FIELDS.flatMap((field) => (values[field] === undefined ? [] : [`${field}:${values[field]}`]));
}

export function staysListedIn({ bookings = [] }: AuditRecord): Terms[] {
  return bookings.map((stay) => {
    const slash = stay.indexOf("/");
    return { property: stay.slice(0, slash), booking: stay.slice(slash + 1) };
  });
}

function termsOfRecord(record: AuditRecord): string[] {
  return [record, ...staysListedIn(record)].flatMap(termsOf);
}

export function termsIn(records: readonly AuditRecord[]): string[] {
  return [...new Set(records.flatMap(termsOfRecord))];
}

/** Takes a segment's terms out. `beyond` are the records after it, which may share its last block. */
export function dropFromIndex(
  database: GroupDatabase,
  { terms, lastSeq, beyond }: { terms: readonly string[]; lastSeq: number; beyond: readonly AuditRecord[] },
): Change[] {
  const { db, groupId } = database;
  const where = and(
    eq(auditBlocks.groupId, groupId),
    isAmong(auditBlocks.term, terms),
    lte(auditBlocks.block, blockOf(lastSeq)),
  );
  return [write(db.delete(auditBlocks).where(where)), ...addBlocks(database, beyond)];
}

/** Safe to repeat: it only adds what is missing, and no block for an archived record. */
export function indexRecords(database: GroupDatabase, records: readonly AuditRecord[]): Change[] {
  return records.length === 0 ? [] : [...addBlocks(database, records), addDays(database, records)];
}

function addBlocks({ groupId }: GroupDatabase, records: readonly AuditRecord[]): Change[] {
  const all = records.flatMap((record) =>
    termsOfRecord(record).map((term) => {
      const entry = [term, blockOf(record.seq), record.seq];
      return [`${entry[1]} ${term}`, entry] as const;
    }),
  );
  const entries = [...new Map(all).values()];
  const changes: Change[] = [];
  while (entries.length > 0) {
    const json = JSON.stringify(entries.splice(0, ENTRIES_PER_STATEMENT));
    changes.push(
      write(sql`INSERT OR IGNORE INTO ${auditBlocks} (hotel_group_id, term, block)
        SELECT ${groupId}, value ->> 0, value ->> 1 FROM json_each(${json})
        WHERE value ->> 2 > ${archivedThrough(groupId)}`),
    );
  }
  return changes;
}

function addDays({ groupId }: GroupDatabase, records: readonly AuditRecord[]): Change {
  const days = new Map<string, Stretch>();
  for (const { at, seq } of records) {
    const day = dayOf(at);
    days.set(day, [days.get(day)?.[0] ?? seq, seq]);
  }
  return write(sql`INSERT INTO ${auditDays} (hotel_group_id, day, first_seq, last_seq)
    SELECT ${groupId}, key, value ->> 0, value ->> 1
    FROM json_each(${JSON.stringify(Object.fromEntries(days))}) WHERE TRUE
    ON CONFLICT DO UPDATE
    SET first_seq = min(first_seq, excluded.first_seq), last_seq = max(last_seq, excluded.last_seq)`);
}

/** Where the indexed records of a period lie, or null if it has none. */
export async function stretchOfPeriod(
  { db, groupId }: GroupDatabase,
  { from, to }: { from?: string | undefined; to?: string | undefined },
): Promise<Stretch | null> {
  const [row] = await db
    .select({
      first: sql<number | null>`min(${auditDays.firstSeq})`,
      last: sql<number>`max(${auditDays.lastSeq})`,
    })
    .from(auditDays)
    .where(
      and(
        eq(auditDays.groupId, groupId),
        from === undefined ? undefined : gte(auditDays.day, dayOf(from)),
        to === undefined ? undefined : lte(auditDays.day, dayOf(to)),
      ),
    );
  return row?.first ? [row.first, row.last] : null;
}

/** The newest blocks of an indexed stretch that hold every term, as many as one call may read. */
export async function candidatesIn(
  { db, groupId }: GroupDatabase,
  [first, last]: Stretch,
  [rarest, ...others]: readonly string[],
): Promise<Candidates> {
  if (rarest === undefined) return newestOf([first, last], MAX_BLOCKS_READ * BLOCK_SIZE);
  const holds = (term: string): SQL => sql`EXISTS (SELECT 1 FROM audit_blocks AS other
    WHERE other.hotel_group_id = ${groupId} AND other.term = ${term} AND other.block = audit_blocks.block)`;
  const considered = await db
    .select({ block: auditBlocks.block, holdsAll: sql<number>`${and(...others.map(holds)) ?? sql`1`}` })
    .from(auditBlocks)
    .where(
      and(
        eq(auditBlocks.groupId, groupId),
        eq(auditBlocks.term, rarest),
        gte(auditBlocks.block, blockOf(first)),
        lte(auditBlocks.block, blockOf(last)),
      ),
    )
    .orderBy(desc(auditBlocks.block))
    .limit(others.length === 0 ? MAX_BLOCKS_READ : MAX_BLOCKS_CONSIDERED);
  const chosen = considered.filter(({ holdsAll }) => holdsAll).slice(0, MAX_BLOCKS_READ);
  const stoppedAt = chosen[MAX_BLOCKS_READ - 1] ?? considered[MAX_BLOCKS_CONSIDERED - 1];
  const startOf = (block: number): number => Math.max(first, block * BLOCK_SIZE);
  return {
    stretches: chosen.map(({ block }) => [startOf(block), Math.min(last, (block + 1) * BLOCK_SIZE - 1)]),
    coveredFrom: stoppedAt === undefined ? first : startOf(stoppedAt.block),
  };
}

export function newestOf([first, last]: Stretch, most: number): Candidates {
  const coveredFrom = Math.max(first, last - most + 1);
  return { stretches: [[coveredFrom, last]], coveredFrom };
}

function blockOf(seq: number): number {
  return Math.floor(seq / BLOCK_SIZE);
}

function dayOf(instant: string): string {
  return instant.slice(0, 10);
}
