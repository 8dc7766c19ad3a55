import { eq, gt, type SQL, sql } from "drizzle-orm";
import type { EffectName } from "../../engine/outbox/effect.ts";
import { queueEffect } from "../../engine/outbox/store.ts";
import type { Change } from "../../engine/store/database.ts";
import { GroupStore } from "../../engine/store/scope.ts";
import { isAmong, write } from "../../engine/store/sql.ts";
import { conversations } from "./schema.ts";

const { conversationId, isErased, expiresAt } = conversations;

export class ConversationList extends GroupStore {
  add(id: string, deletedAt: string): Change {
    const row = { groupId: this.groupId, conversationId: id, isErased: false, expiresAt: deletedAt };
    return write(this.db.insert(conversations).values(row));
  }

  async isErased(id: string): Promise<boolean> {
    return (
      (await this.db.$count(
        conversations,
        this.own(conversations, eq(conversationId, id), eq(isErased, true)),
      )) > 0
    );
  }

  async erased(now: string, most: number): Promise<string[]> {
    const rows = await this.db
      .select({ conversationId })
      .from(conversations)
      .where(this.#toEmpty(now))
      .limit(most);
    return rows.map((row) => row.conversationId);
  }

  eraseAll(): Change {
    return write(this.db.update(conversations).set({ isErased: true }).where(this.own(conversations)));
  }

  remove(ids: readonly string[]): Change {
    return write(this.db.delete(conversations).where(this.own(conversations, isAmong(conversationId, ids))));
  }

  /** It is queued only if one is left to empty. */
  queue(emptying: EffectName<object>, now: string): Change {
    const when = sql`EXISTS (SELECT 1 FROM ${conversations} WHERE ${this.#toEmpty(now)})`;
    return queueEffect(this.database, emptying, {}, { when });
  }

  /** One that has expired has deleted itself, and waking it would make storage again. */
  #toEmpty(now: string): SQL {
    return this.own(conversations, eq(isErased, true), gt(expiresAt, now));
  }
}
