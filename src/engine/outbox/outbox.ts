import { ServiceFailure } from "../../connectors/failure.ts";
import { MINUTE_MS } from "../../kernel/dates.ts";
import { allOf } from "../feature.ts";
import { commitStep, jobContextOf, type Step } from "../jobs/job.ts";
import type { Commit } from "../ledger/sequencer.ts";
import { toRefusal } from "../pipeline/recorded.ts";
import { groupNamed, type Services } from "../services.ts";
import { loggable } from "../store/database.ts";
import type { Alarm } from "./alarm.ts";
import { type EffectKind, GIVE_UP_AFTER_MS, waitAfter } from "./effect.ts";
import { Effects, type QueuedEffect, type StoredEffect } from "./store.ts";

/** How an effect has fared. It is kept with the group's object, so that a failed try costs the log no record. */
export interface Tries {
  readonly count: number;
  readonly nextAt: number;
  readonly lastFailure?: string;
}

const TRIES = "tries ";
/** Until when a lane's address has asked to be left alone. */
const PAUSED = "paused ";
/** Until when a commit of unknown outcome may still bring effects. */
const EXPECTED = "expected ";
/** D1 ends a query after 30 seconds. */
const LANDS_WITHIN_MS = MINUTE_MS;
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

  /** Makes a commit that may queue effects. The alarm is set first, so that no crash can leave one without it. */
  async watch(commit: () => Promise<Commit>): Promise<Commit> {
    const key = EXPECTED + crypto.randomUUID();
    this.#kv.put(key, Date.now() + LANDS_WITHIN_MS);
    await this.#alarm.ringSoon();
    const result = await commit();
    // A batch can land after its error.
    if (result.outcome !== "failed") this.#kv.delete(key);
    if (result.outcome === "committed" || result.outcome === "failed") await this.#alarm.ringBy(Date.now());
    return result;
  }

  /** Starts every lane that has something due, and sets the alarm for the rest. */
  async startDue(): Promise<void> {
    for (const [key, until] of [...this.#kv.list<number>({ prefix: EXPECTED })]) {
      if (until <= Date.now()) this.#kv.delete(key);
      else await this.#alarm.ringSoon();
    }

    const { tries } = this;
    const queued = await this.#effects.queued();
    const ids = new Set(queued.map(({ effectId }) => effectId));
    for (const effectId of Object.keys(tries)) if (!ids.has(effectId)) this.#kv.delete(TRIES + effectId);

    const now = Date.now();
    const due = queued.filter((effect) => this.#dueAt(effect) <= now);
    const later = queued.map((effect) => this.#dueAt(effect)).filter((at) => at > now);
    if (later.length > 0) await this.#alarm.ringBy(later.reduce((a, b) => Math.min(a, b)));
    // Should a lane or this object stop, what it had in hand must be found again.
    if (due.length > 0) await this.#alarm.ringSoon();
    for (const [lane, waiting] of Map.groupBy(due, ({ lane }) => lane)) {
      if (!this.#busyLanes.has(lane)) void this.#drain(lane, waiting);
    }
  }

  #dueAt({ effectId, lane }: QueuedEffect): number {
    return Math.max(
      this.#kv.get<Tries>(TRIES + effectId)?.nextAt ?? 0,
      this.#kv.get<number>(PAUSED + lane) ?? 0,
    );
  }

  async #drain(lane: string, waiting: readonly QueuedEffect[]): Promise<void> {
    this.#busyLanes.add(lane);
    try {
      for (const queued of waiting.slice(0, MAX_DELIVERIES_IN_A_ROW)) {
        if (this.#dueAt(queued) > Date.now()) continue;
        const effect = await this.#effects.find(queued.effectId);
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
      const kind = this.#kindOf(effect);
      if (kind === undefined)
        throw new ServiceFailure("This release does not know that kind of effect.", { isFinal: true });
      const step = await kind.deliver(effect, jobContextOf(this.#services, this.#groupId));
      await this.#end(effect, { ...step, changes: [...this.#effects.remove(effect), ...step.changes] });
    } catch (error) {
      const { message, isFinal, waitMs } = failureOf(error);
      console.warn({ event: "delivery_failed", group: this.#groupId, kind: effect.kind, reason: message });
      this.#kv.put<Tries>(key, {
        count,
        nextAt: Date.now() + Math.max(waitAfter(count), waitMs),
        lastFailure: message,
      });
      if (waitMs > 0) this.#kv.put(PAUSED + effect.lane, Date.now() + waitMs);
      if (isFinal || Date.now() - Date.parse(effect.queuedAt) >= GIVE_UP_AFTER_MS) {
        const facts = { detail: "given up", status: "error", code: "unavailable" } as const;
        const kind = this.#kindOf(effect);
        const handed = await kind?.handOver?.(effect, message, jobContextOf(this.#services, this.#groupId));
        const changes = handed
          ? [...this.#effects.remove(effect), ...handed.changes]
          : this.#effects.giveUp(effect, message);
        await this.#end(effect, { facts: { ...handed?.facts, ...facts }, changes });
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

  #kindOf({ kind }: StoredEffect): EffectKind | undefined {
    return allOf(this.#services.features, "effects").find(({ name }) => name === kind);
  }
}

export function failureOf(error: unknown): ServiceFailure {
  return error instanceof ServiceFailure ? error : new ServiceFailure(toRefusal(error).message);
}
