import { eq, isNull, lte, max, type SQL, sql } from "drizzle-orm";
import { auditSegments } from "../../../engine/audit/archive/schema.ts";
import { type AuditRecord, EMPTY_CHAIN, type Receipt } from "../../../engine/audit/record.ts";
import { auditLog } from "../../../engine/audit/schema.ts";
import { LogReader } from "../../../engine/audit/store.ts";
import type { Change } from "../../../engine/store/database.ts";
import { ScopedStore, wholeGroup } from "../../../engine/store/scope.ts";
import { atHotels, isAmong, ONE_ROW_CHANGED, precondition, write } from "../../../engine/store/sql.ts";
import { decodeCursor, encodeCursor, type Page, type PageRequest } from "../../../kernel/paging.ts";
import { People, type Person } from "../../access/index.ts";
import { people } from "../../access/schema.ts";
import { Notices } from "../../notices/index.ts";
import type { HotelRequest } from "../../requests/index.ts";
import { requests } from "../../requests/schema.ts";
import { auditProgress, chainChecks } from "../schema.ts";
import { indexRecords } from "./audit-index.ts";
import { type AuditFilter, conditionOf, findMatches } from "./audit-search.ts";

export interface LogState {
  readonly length: number;
  readonly verified: Receipt;
  readonly firstBadSeq: number | null;
  readonly indexedSeq: number;
  /** How far a full pass has come, while one is under way. */
  readonly pass: Receipt | null;
  readonly passFinishedAt: string | null;
}

/** Reads one group's log, archived or not. Only the ledger appends to it. */
export class AuditLog extends ScopedStore {
  readonly #reader = new LogReader(this.database);

  /**
   * Newest first. A grant of some hotels sees only the records about those hotels. A search that runs out
   * of budget gives a short page, and a cursor to go on from.
   */
  async list(filter: AuditFilter, request: PageRequest, state: LogState): Promise<Page<AuditRecord>> {
    const { limit, cursor } = request;
    const before = cursor === undefined ? Infinity : Math.trunc(Number(decodeCursor(cursor, 1)[0])) || 0;
    const last = Math.min(state.length, before - 1);
    const search = { filter, hotels: this.actor.properties, indexedSeq: state.indexedSeq };
    if (conditionOf(search) === undefined) return this.#listAll(last, limit, state.length);

    const newest = await findMatches(this.database, this.#reader, search, state.length);
    const { seqs, stoppedAt } =
      cursor === undefined ? newest : await findMatches(this.database, this.#reader, search, last);
    const next = seqs.length > limit ? seqs[limit - 1] : stoppedAt;
    return {
      items: await this.#reader.among(seqs.slice(0, limit)),
      nextCursor: next ? encodeCursor([next]) : null,
      totalCount: newest.seqs.length,
      countStopped: newest.stoppedAt !== null,
    };
  }

  async #listAll(last: number, limit: number, totalCount: number): Promise<Page<AuditRecord>> {
    const seqs = Array.from({ length: Math.min(limit, last) }, (_, back) => last - back);
    const nextCursor = last > limit ? encodeCursor([last - limit + 1]) : null;
    return { items: await this.#reader.among(seqs), nextCursor, totalCount, countStopped: false };
  }

  async subjectOf(email: string): Promise<string | undefined> {
    return (await new People(this.database).byEmail(email))?.subject;
  }

  /** By subject. */
  async peopleIn(records: readonly AuditRecord[]): Promise<ReadonlyMap<string, Person>> {
    const subjects = records.map(({ subject }) => subject);
    const where = this.own(people, isAmong(people.subject, subjects));
    const found = await this.db.select().from(people).where(where);
    return new Map(found.map((person) => [person.subject, person]));
  }

  /** The credits that these records are about. */
  creditsIn(records: readonly AuditRecord[]): Promise<HotelRequest[]> {
    const ids = records.flatMap(({ request }) => request ?? []);
    const where = this.own(
      requests,
      isAmong(requests.requestId, ids),
      eq(requests.kind, "credit"),
      atHotels(sql`+${requests.propertyId}`, this.actor.properties),
    );
    return this.db.select().from(requests).where(where);
  }

  /** The whole chain in order, whatever the caller's hotels: for verifying and exporting, not for showing. */
  chainAfter(seq: number, limit: number, options?: { stopAtLoss: boolean }): Promise<AuditRecord[]> {
    return this.#reader.after(seq, limit, options);
  }

  /** Where a gap begins, if any read of this store has met one. */
  get firstLostSeq(): number | null {
    return this.#reader.firstLostSeq;
  }

  async archivedThrough(): Promise<number> {
    return (await this.#reader.archivedHead()).seq;
  }

  async length(): Promise<number> {
    const last = sql<number | null>`max(${auditLog.seq})`;
    const row = await this.db.select({ last }).from(auditLog).where(this.#inGroup()).get();
    return row?.last ?? 0;
  }

  async state(): Promise<LogState> {
    const [[check], [progress], [archive]] = await this.db.batch([
      this.db.select().from(chainChecks).where(this.own(chainChecks)),
      this.db.select().from(auditProgress).where(this.own(auditProgress)),
      this.db
        .select({ through: max(auditSegments.lastSeq) })
        .from(auditSegments)
        .where(this.own(auditSegments)),
    ]);
    // Read last, so that another check that ends meanwhile cannot look like a cut tail.
    const length = await this.length();
    const { passSeq, passHash } = progress ?? {};
    return {
      length,
      verified: check ? { seq: check.seq, hash: check.hash } : EMPTY_CHAIN,
      firstBadSeq: check?.firstBadSeq ?? null,
      // A segment brings its own index.
      indexedSeq: Math.min(Math.max(progress?.indexedSeq ?? 0, archive?.through ?? 0), length),
      pass: passSeq && passHash ? { seq: passSeq, hash: passHash } : null,
      passFinishedAt: progress?.passFinishedAt ?? null,
    };
  }

  /** A slower check that ends later does not move the verified point back. */
  saveCheck({ seq, hash }: Receipt, checkedAt: string): Change {
    const set = { seq, hash, checkedAt };
    return write(
      this.db
        .insert(chainChecks)
        .values({ ...set, groupId: this.groupId })
        .onConflictDoUpdate({ target: chainChecks.groupId, set, setWhere: lte(chainChecks.seq, seq) }),
    );
  }

  /** Follows `saveCheck`. Only the first finder commits and announces it, and nothing ever clears it. */
  saveFault(firstBadSeq: number): Change[] {
    const isUnbroken = this.own(chainChecks, isNull(chainChecks.firstBadSeq));
    const headline = `The audit log's chain is broken at record ${firstBadSeq}`;
    return [
      write(this.db.update(chainChecks).set({ firstBadSeq }).where(isUnbroken)),
      ONE_ROW_CHANGED,
      new Notices(wholeGroup(this.database)).announce({ headline, path: "/audit" }),
    ];
  }

  /** `records` are those that follow `indexedSeq`. */
  index(records: readonly AuditRecord[], indexedSeq: number): Change[] {
    const progress = this.#saveProgress({ indexedSeq: records.at(-1)?.seq ?? indexedSeq });
    return [...indexRecords(this.database, records), progress];
  }

  /** A step that was planned before the pass began again must not move it on. */
  passIsAt({ seq }: Receipt): Change {
    const at = this.db
      .select({ seq: auditProgress.passSeq })
      .from(auditProgress)
      .where(this.own(auditProgress));
    return precondition(sql`coalesce(${at}, 0) = ${seq}`);
  }

  continuePass({ seq, hash }: Receipt): Change {
    return this.#saveProgress({ passSeq: seq, passHash: hash });
  }

  finishPass(passFinishedAt: string): Change {
    return this.#saveProgress({ passSeq: null, passHash: null, passFinishedAt });
  }

  #saveProgress(set: Omit<typeof auditProgress.$inferInsert, "groupId">): Change {
    return write(
      this.db
        .insert(auditProgress)
        .values({ ...set, groupId: this.groupId })
        .onConflictDoUpdate({ target: auditProgress.groupId, set }),
    );
  }

  #inGroup(): SQL {
    return eq(auditLog.hotel_group_id, this.groupId);
  }
}
