// What D1 keeps of archived records, and the questions that SQL asks of the whole log.
import { and, eq, gt, lte, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { sha256 } from "../../../kernel/hashing.ts";
import type { Change, GroupDatabase } from "../../store/database.ts";
import { precondition, write } from "../../store/sql.ts";
import { auditLog, isNotable, isSignIn } from "../schema.ts";
import {
  archivedSubjects,
  archivedTallies,
  auditSegments,
  auditSegmentTerms,
  type Segment,
} from "./schema.ts";

/** Two terms that share one only make a search read a segment in vain. */
const FINGERPRINT_DIGITS = 6;

export function fingerprintOf(term: string): string {
  return `${sha256(term).slice(0, FINGERPRINT_DIGITS)} `;
}

/** The last record that has left D1, or 0. */
export function archivedThrough(groupId: string): SQL<number> {
  return sql`(SELECT coalesce(max(last_seq), 0) FROM ${auditSegments} WHERE hotel_group_id = ${groupId})`;
}

/** Lists a stored segment and deletes its records. Of two runs that overlap, the second loses the race. */
export function moveOut(database: GroupDatabase, segment: Segment, terms: readonly string[]): Change[] {
  const { db, groupId } = database;
  const { firstSeq, lastSeq } = segment;
  const leaving = and(eq(auditLog.hotel_group_id, groupId), lte(auditLog.seq, lastSeq));
  const fingerprints = terms.map(fingerprintOf).join("");
  return [
    precondition(sql`${archivedThrough(groupId)} = ${firstSeq - 1}`),
    write(db.insert(auditSegments).values(segment)),
    write(db.insert(auditSegmentTerms).values({ groupId, lastSeq, fingerprints })),
    // The unary plus keeps SQLite from walking the whole of a partial index.
    write(sql`INSERT INTO ${archivedSubjects} (hotel_group_id, subject, last_sign_in_at)
      SELECT ${groupId}, subject, max(iif(${isSignIn}, at, NULL)) FROM ${auditLog} WHERE ${leaving} GROUP BY +subject
      ON CONFLICT DO UPDATE SET last_sign_in_at = coalesce(excluded.last_sign_in_at, last_sign_in_at)`),
    write(sql`INSERT INTO ${archivedTallies} (hotel_group_id, at, property, denials, removals, guarded_replies)
      SELECT ${groupId}, substr(at, 1, 13) || ':00:00.000Z', coalesce(property, ''),
        sum(status = 'denied'), coalesce(sum(removals), 0), count(nullif(removals, 0))
      FROM ${auditLog} WHERE ${leaving} AND +${isNotable} GROUP BY 2, 3
      ON CONFLICT DO UPDATE SET denials = denials + excluded.denials, removals = removals + excluded.removals,
        guarded_replies = guarded_replies + excluded.guarded_replies`),
    write(db.delete(auditLog).where(leaving)),
  ];
}

/** NULL if they never signed in. */
export function lastSignIn(groupId: string, subject: SQLWrapper): SQL {
  return sql`coalesce(
    (SELECT max(at) FROM ${auditLog} INDEXED BY audit_log_sign_ins
      WHERE ${auditLog.hotel_group_id} = ${groupId} AND ${auditLog.subject} = ${subject} AND ${isSignIn}),
    (SELECT last_sign_in_at FROM ${archivedSubjects}
      WHERE ${archivedSubjects.groupId} = ${groupId} AND ${archivedSubjects.subject} = ${subject}))`;
}

/** Whether the log has a record of theirs. Of those still in D1, it reads only the ones after `seq`. */
export function hasActed(groupId: string, subject: string, seq: number): SQL {
  const recent = and(
    eq(auditLog.hotel_group_id, groupId),
    gt(auditLog.seq, seq),
    eq(auditLog.subject, subject),
  );
  const archived = and(eq(archivedSubjects.groupId, groupId), eq(archivedSubjects.subject, subject));
  return sql`(EXISTS (SELECT 1 FROM ${archivedSubjects} WHERE ${archived})
    OR EXISTS (SELECT 1 FROM ${auditLog} WHERE ${recent}))`;
}

/** Rows of `at`, `denials`, `removals` and `guarded_replies`. `where` may name `at` and `property`. */
export function notableCounts(groupId: string, where: SQL | undefined): SQL {
  const wanted = and(sql`hotel_group_id = ${groupId}`, where);
  return sql`
    SELECT at, status = 'denied' AS denials, coalesce(removals, 0) AS removals,
      coalesce(removals, 0) > 0 AS guarded_replies
    FROM ${auditLog} INDEXED BY audit_log_notable WHERE ${isNotable} AND ${wanted}
    UNION ALL SELECT at, denials, removals, guarded_replies FROM ${archivedTallies} WHERE ${wanted}`;
}
