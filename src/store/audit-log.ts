import { and, asc, eq, gt, type SQL, sql } from "drizzle-orm";
import { type AuditRecord, type AuditStatus, EMPTY_CHAIN } from "../audit/record.ts";
import type { Actor } from "../domain/caller.ts";
import type { Page, PageRequest } from "../domain/paging.ts";
import { atHotels, type Change, type GroupDatabase, write } from "./database.ts";
import { readPage } from "./paging.ts";
import { auditLog, chainChecks } from "./schema/audit.ts";

export interface AuditFilter {
  readonly tool?: string | undefined;
  readonly status?: AuditStatus | undefined;
}

export type ChainCheck = Omit<typeof chainChecks.$inferSelect, "groupId">;

/** Reads one group's log. Only the ledger appends to it. */
export class AuditLog {
  readonly #database: GroupDatabase;
  readonly #scope: Pick<Actor, "properties">;

  constructor(database: GroupDatabase, scope: Pick<Actor, "properties">) {
    this.#database = database;
    this.#scope = scope;
  }

  /** Newest first. A grant of some hotels sees only the records about those hotels. */
  list({ tool, status }: AuditFilter, page: PageRequest): Promise<Page<AuditRecord>> {
    const where = and(
      this.#inGroup(),
      atHotels(auditLog.property, this.#scope.properties),
      tool === undefined ? undefined : eq(auditLog.tool, tool),
      status === undefined ? undefined : eq(auditLog.status, status),
    );
    return readPage(
      this.#database,
      {
        table: auditLog,
        where,
        sortBy: [auditLog.seq],
        direction: "desc",
        positionOf: (record: AuditRecord) => [record.seq],
        read: (...query) => this.#read(...query),
      },
      page,
    );
  }

  /** The whole chain in order, whatever the caller's hotels: for verifying and exporting, not for showing. */
  chainAfter(seq: number, limit: number): Promise<AuditRecord[]> {
    return this.#read(and(this.#inGroup(), gt(auditLog.seq, seq)), [asc(auditLog.seq)], limit);
  }

  async length(): Promise<number> {
    const last = sql<number | null>`max(${auditLog.seq})`;
    const row = await this.#database.db.select({ last }).from(auditLog).where(this.#inGroup()).get();
    return row?.last ?? 0;
  }

  async lastCheck(): Promise<Omit<ChainCheck, "checkedAt">> {
    const { db, groupId } = this.#database;
    const check = await db.select().from(chainChecks).where(eq(chainChecks.groupId, groupId)).get();
    return check ?? { ...EMPTY_CHAIN, firstBadSeq: null };
  }

  /** A fault, once found, stays on record: a later check cannot wipe it. */
  saveCheck(check: ChainCheck): Change {
    const { db, groupId } = this.#database;
    const firstBadSeq = sql`coalesce(${chainChecks.firstBadSeq}, ${check.firstBadSeq})`;
    return write(
      db
        .insert(chainChecks)
        .values({ ...check, groupId })
        .onConflictDoUpdate({ target: chainChecks.groupId, set: { ...check, firstBadSeq } }),
    );
  }

  #inGroup(): SQL {
    return eq(auditLog.hotel_group_id, this.#database.groupId);
  }

  async #read(where: SQL | undefined, orderBy: SQL[], limit: number): Promise<AuditRecord[]> {
    const rows = await this.#database.db
      .select()
      .from(auditLog)
      .where(where)
      .orderBy(...orderBy)
      .limit(limit);
    return rows.map(toRecord);
  }
}

function toRecord(row: typeof auditLog.$inferSelect): AuditRecord {
  const present = Object.entries(row).filter(([, value]) => value !== null);
  return Object.fromEntries(present) as unknown as AuditRecord;
}
