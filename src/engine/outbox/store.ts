import { and, eq, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { newId } from "../../kernel/ids.ts";
import type { Change, GroupDatabase } from "../store/database.ts";
import { GroupStore } from "../store/scope.ts";
import { ONE_ROW_CHANGED, write } from "../store/sql.ts";
import type { Effect, EffectName } from "./effect.ts";
import { effects } from "./schema.ts";

export type StoredEffect = typeof effects.$inferSelect;
export type QueuedEffect = Pick<StoredEffect, "effectId" | "lane">;

export interface Queuing {
  readonly lane?: string;
  /** It is queued only if this holds in the commit. */
  readonly when?: SQL;
}

export function queueEffect<Payload>(
  { groupId }: GroupDatabase,
  { name }: EffectName<Payload>,
  payload: Payload,
  { lane = "", when = sql`TRUE` }: Queuing = {},
): Change {
  const row = [
    groupId,
    newId("EFF"),
    name,
    `${name} ${lane}`,
    JSON.stringify(payload),
    new Date().toISOString(),
  ];
  const insert = sql`INSERT INTO ${effects} (hotel_group_id, effect_id, kind, lane, payload, queued_at)
    SELECT * FROM (VALUES ${row}) WHERE ${when}`;
  return { ...write(insert), queuesEffect: true };
}

export class Effects extends GroupStore {
  /** Oldest first. */
  queued(): Promise<QueuedEffect[]> {
    const { effectId, lane, failure, queuedAt } = effects;
    return this.db
      .select({ effectId, lane })
      .from(effects)
      .where(this.own(effects, isNull(failure)))
      .orderBy(queuedAt);
  }

  /** Those that were given up come first, and then the oldest. */
  list(most: number): Promise<StoredEffect[]> {
    return this.db
      .select()
      .from(effects)
      .where(this.own(effects))
      .orderBy(isNull(effects.failure), effects.queuedAt)
      .limit(most);
  }

  find(effectId: string): Promise<StoredEffect | undefined> {
    return this.db.select().from(effects).where(this.#is(effectId)).get();
  }

  /** Goes through once, so that an end is recorded once. */
  remove({ effectId }: Effect): Change[] {
    return [write(this.db.delete(effects).where(this.#is(effectId))), ONE_ROW_CHANGED];
  }

  giveUp({ effectId }: Effect, failure: string): Change[] {
    return [write(this.db.update(effects).set({ failure }).where(this.#is(effectId))), ONE_ROW_CHANGED];
  }

  queueAgain({ effectId }: Effect, queuedAt: string): Change[] {
    const update = this.db.update(effects).set({ failure: null, queuedAt }).where(this.#isGivenUp(effectId));
    return [{ ...write(update), queuesEffect: true }, ONE_ROW_CHANGED];
  }

  dismiss({ effectId }: Effect): Change[] {
    return [write(this.db.delete(effects).where(this.#isGivenUp(effectId))), ONE_ROW_CHANGED];
  }

  #isGivenUp(effectId: string): SQL | undefined {
    return and(this.#is(effectId), isNotNull(effects.failure));
  }

  #is(effectId: string): SQL {
    return this.own(effects, eq(effects.effectId, effectId));
  }
}
