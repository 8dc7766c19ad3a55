import { and, eq, type SQL, sql } from "drizzle-orm";
import { queueEffect } from "../../../engine/outbox/store.ts";
import type { Change } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { ONE_ROW_CHANGED, precondition, write } from "../../../engine/store/sql.ts";
import { START_SYNC } from "../names.ts";
import { isSamePmsHotel } from "../rules.ts";
import { pmsConnections, pmsStays } from "../schema.ts";

export type Connection = typeof pmsConnections.$inferSelect;

export class Connections extends GroupStore {
  all(): Promise<Connection[]> {
    return this.db
      .select()
      .from(pmsConnections)
      .where(this.own(pmsConnections))
      .orderBy(pmsConnections.propertyId);
  }

  find(propertyId: string): Promise<Connection | undefined> {
    return this.db.select().from(pmsConnections).where(this.#at(propertyId)).get();
  }

  /** The copies stay tied to their sources only if it is the same hotel in the same system, at the same address, as `before`. */
  save(connection: Connection, before: Connection | undefined): Change[] {
    const isSame = before !== undefined && isSamePmsHotel(before, connection);
    const target = [pmsConnections.groupId, pmsConnections.propertyId];
    const upsert = this.db
      .insert(pmsConnections)
      .values(connection)
      .onConflictDoUpdate({ target, set: connection });
    return [write(upsert), ...(isSame ? [] : [this.#untie(connection)])];
  }

  /** Goes through only on the connection that was read. */
  change(connection: Connection, fields: Partial<Connection>): Change[] {
    return [write(this.db.update(pmsConnections).set(fields).where(this.#is(connection))), ONE_ROW_CHANGED];
  }

  remove(connection: Connection): Change[] {
    return [
      write(this.db.delete(pmsConnections).where(this.#is(connection))),
      ONE_ROW_CHANGED,
      this.#untie(connection),
    ];
  }

  unchanged(connection: Connection): Change {
    return precondition(sql`EXISTS (SELECT 1 FROM ${pmsConnections} WHERE ${this.#is(connection)})`);
  }

  /** Starts the sync from the commit, so that a crash cannot leave a hotel connected and never read. */
  startSync(propertyId: string): Change {
    return queueEffect(this.database, START_SYNC, { propertyId });
  }

  #untie({ propertyId }: Connection): Change {
    return write(this.db.delete(pmsStays).where(this.own(pmsStays, eq(pmsStays.propertyId, propertyId))));
  }

  #at(propertyId: string): SQL {
    return this.own(pmsConnections, eq(pmsConnections.propertyId, propertyId));
  }

  #is({ propertyId, connectionId }: Connection): SQL | undefined {
    return and(this.#at(propertyId), eq(pmsConnections.connectionId, connectionId));
  }
}
