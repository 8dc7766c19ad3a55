import { eq, type SQL, sql } from "drizzle-orm";
import type { Receipt } from "../../../engine/audit/record.ts";
import { effects } from "../../../engine/outbox/schema.ts";
import { queueEffect, type StoredEffect } from "../../../engine/outbox/store.ts";
import type { Change } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { precondition, write } from "../../../engine/store/sql.ts";
import { auditStreams } from "../schema.ts";

/** The kind of the stream's effect, and the `tool` of every record that streaming itself writes. */
export const STREAMING = "audit.stream";

export type Stream = typeof auditStreams.$inferSelect;
type Destination = Pick<Stream, "url" | "authorization">;

/**
 * A group's stream has at most one effect in the outbox, which keeps its batches in order. The effect holds no
 * records: it sends what follows the stream's position, so an outage queues nothing however long it lasts.
 */
export class AuditStream extends GroupStore {
  find(): Promise<Stream | undefined> {
    return this.db.select().from(auditStreams).where(this.own(auditStreams)).get();
  }

  queued(): Promise<StoredEffect | undefined> {
    return this.db.select().from(effects).where(this.#isItsEffect()).get();
  }

  /** A batch that is under way loses its effect, and so cannot move the new position. */
  start(destination: Destination, { seq, hash }: Receipt): Change[] {
    const row = { ...destination, groupId: this.groupId, sentSeq: seq, sentHash: hash };
    return [...this.stop(), write(this.db.insert(auditStreams).values(row)), ...this.queue(destination)];
  }

  stop(): Change[] {
    return [
      write(this.db.delete(auditStreams).where(this.own(auditStreams))),
      write(this.db.delete(effects).where(this.#isItsEffect())),
    ];
  }

  queue({ url }: Destination): Change[] {
    return [
      precondition(sql`EXISTS (SELECT 1 FROM ${auditStreams} WHERE ${this.own(auditStreams)})
        AND NOT EXISTS (SELECT 1 FROM ${effects} WHERE ${this.#isItsEffect()})`),
      queueEffect(this.database, { name: STREAMING }, {}, { lane: new URL(url).host }),
    ];
  }

  advance({ seq, hash }: Receipt, sentAt: string): Change {
    return this.#update({ sentSeq: seq, sentHash: hash, sentAt, failure: null });
  }

  noteFailure(failure: string): Change {
    return this.#update({ failure });
  }

  #update(set: Partial<Stream>): Change {
    return write(this.db.update(auditStreams).set(set).where(this.own(auditStreams)));
  }

  #isItsEffect(): SQL {
    return this.own(effects, eq(effects.kind, STREAMING));
  }
}
