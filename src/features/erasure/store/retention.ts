import { sql } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { precondition, write } from "../../../engine/store/sql.ts";
import { retention } from "../schema.ts";

export class Retention extends GroupStore {
  /** null while it is off. */
  async days(): Promise<number | null> {
    return (await this.db.select().from(retention).where(this.own(retention)).get())?.days ?? null;
  }

  set(days: number | null): Change {
    if (days === null) return write(this.db.delete(retention).where(this.own(retention)));
    const insert = this.db.insert(retention).values({ groupId: this.groupId, days });
    return write(insert.onConflictDoUpdate({ target: retention.groupId, set: { days } }));
  }

  isStill(days: number): Change {
    return precondition(
      sql`EXISTS (SELECT 1 FROM ${retention} WHERE ${this.own(retention)} AND ${retention.days} = ${days})`,
    );
  }
}
