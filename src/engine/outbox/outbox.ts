import { ServiceFailure } from "../../connectors/failure.ts";
import { allOf } from "../feature.ts";
import { commitStep, jobContextOf, type Step } from "../jobs/job.ts";
import { toRefusal } from "../pipeline/recorded.ts";
import { groupNamed, type Services } from "../services.ts";
import { loggable } from "../store/database.ts";
import type { Alarm } from "./alarm.ts";
import { type EffectKind, GIVE_UP_AFTER_MS, waitAfter } from "./effect.ts";
import { Effects, type StoredEffect } from "./store.ts";

/** How an effect has fared. It is kept with the group's object, so that a failed try costs the log no record. */
export interface Tries {
  readonly count: number;
  readonly nextAt: number;
  readonly lastFailure?: string;
}

const TRIES = "tries ";
/** Then the alarm rings again, which keeps one invocation within D1's queries. */
const MAX_DELIVERIES_IN_A_ROW = 20;

/** Delivers one group's effects, beside its ledger's queue. */
export class Outbox {
  readonly #services: Services;
  readonly #groupId: string;
  readonly #alarm: Alarm;
  readonly #kv: SyncKvStorage;
  readonly #effects: Effects;
  readonly #busyLanes = new Set<string>();

  constructor(services: Services, groupId: string, alarm: Alarm, kv: SyncKvStorage) {
    this.#services = services;
    this.#groupId = groupId;
    this.#alarm = alarm;
    this.#kv = kv;
    this.#effects = new Effects(services.database(groupId));
  }

  /** By each effect's id. */
  get tries(): Record<string, Tries> {
    const stored = [...this.#kv.list<Tries>({ prefix: TRIES })];
    return Object.fromEntries(stored.map(([key, tries]) => [key.slice(TRIES.length), tries]));
  }

  /** Starts every lane that has something due, and sets the alarm for the rest.  */
  async startDue(): Promise<void> {
    const { tries } = this;
    const queued = await this.#effects.queued();
    const ids = new Set(queued.map(({ effectId }) => effectId));
    for (const effectId of Object.keys(tries)) if (!ids.has(effectId)) this.#kv.delete(TRIES + effectId);

    const nextAt = Math.min(
      ...queued.map(({ effectId }) => this.#dueAt(effectId)).filter((at) => at > Date.now()),
    );
    if (nextAt < Number.POSITIVE_INFINITY) await this.#alarm.ringBy(nextAt);

    const due = queued.filter(({ effectId }) => this.#dueAt(effectId) <= Date.now());
    // Should a lane or this object stop, what it had in hand must be found again.
    if (due.length > 0) await this.#alarm.ringSoon();
    for (const [lane, waiting] of Map.groupBy(due, ({ lane }) => lane)) {
      if (!this.#busyLanes.has(lane)) void this.#drain(lane, waiting);
    }
  }

  #dueAt(effectId: string): number {
    return this.#kv.get<Tries>(TRIES + effectId)?.nextAt ?? 0;
  }

  async #drain(lane: string, waiting: readonly { effectId: string }[]): Promise<void> {
    this.#busyLanes.add(lane);
    try {
      for (const { effectId } of waiting.slice(0, MAX_DELIVERIES_IN_A_ROW)) {
        const effect = await this.#effects.find(effectId);
        if (effect?.failure === null) await this.#attempt(effect);
      }
      // More may have been queued meanwhile.
      await this.#alarm.ringBy(Date.now());
    } catch (error) {
      console.error({ event: "outbox_failed", group: this.#groupId, error: loggable(error) });
    } finally {
      this.#busyLanes.delete(lane);
    }
  }

  async #attempt(effect: StoredEffect): Promise<void> {
    const key = TRIES + effect.effectId;
    const earlier = this.#kv.get<Tries>(key);
    const count = (earlier?.count ?? 0) + 1;
    // Counted first, so that an effect which brings the object down backs off too.
    this.#kv.put<Tries>(key, { ...earlier, count, nextAt: Date.now() + waitAfter(count) });
    try {
      const step = await this.#kindOf(effect).deliver(effect, jobContextOf(this.#services, this.#groupId));
      await this.#end(effect, { ...step, changes: [...this.#effects.remove(effect), ...step.changes] });
    } catch (error) {
      const { message, isFinal, waitMs } = failureOf(error);
      console.warn({ event: "delivery_failed", group: this.#groupId, kind: effect.kind, reason: message });
      this.#kv.put<Tries>(key, {
        count,
        nextAt: Date.now() + Math.max(waitAfter(count), waitMs),
        lastFailure: message,
      });
      if (isFinal || Date.now() - Date.parse(effect.queuedAt) >= GIVE_UP_AFTER_MS) {
        const facts = { detail: "given up", status: "error", code: "unavailable" } as const;
        await this.#end(effect, { facts, changes: this.#effects.giveUp(effect, message) });
      }
    }
  }

  async #end({ effectId, kind }: StoredEffect, step: Step): Promise<void> {
    const group = await groupNamed(this.#services, this.#groupId);
    const { outcome } = await commitStep(this.#services, group, kind, {
      ...step,
      facts: { target: effectId, ...step.facts },
    });
    if (outcome !== "committed") throw new ServiceFailure("Its outcome could not be recorded.");
    this.#kv.delete(TRIES + effectId);
  }

  #kindOf({ kind }: StoredEffect): EffectKind {
    const found = allOf(this.#services.features, "effects").find(({ name }) => name === kind);
    if (found === undefined)
      throw new ServiceFailure("This release does not know that kind of effect.", { isFinal: true });
    return found;
  }
}

function failureOf(error: unknown): ServiceFailure {
  return error instanceof ServiceFailure ? error : new ServiceFailure(toRefusal(error).message);
}
