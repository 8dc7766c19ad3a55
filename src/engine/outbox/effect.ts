import { DAY_MS, HOUR_MS, SECOND_MS } from "../../kernel/dates.ts";
import type { JobContext, Step } from "../jobs/job.ts";

export interface Effect<Payload = unknown> {
  readonly effectId: string;
  readonly payload: Payload;
  readonly queuedAt: string;
}

/** One thing that the server does outside. Delivery is at least once, so the other side must be able to see it once. */
export interface EffectKind<Payload = unknown> {
  /** The `tool` of its audit records. */
  readonly name: string;
  /** What an admin sees when it fails. */
  describe(payload: Payload): string;
  /** Does it, and gives the record of that. It is tried again if it throws, unless that is a final `ServiceFailure`. */
  deliver(effect: Effect<Payload>, context: JobContext): Promise<Step>;
  /** Hands it to someone else once it is given up. Without this it waits for an admin. */
  handOver?(effect: Effect<Payload>, reason: string, context: JobContext): Promise<Step>;
}

/** All that it takes to queue one. */
export type EffectName<Payload> = Pick<EffectKind<Payload>, "name"> & Partial<EffectKind<Payload>>;

const FIRST_WAIT_MS = 4 * SECOND_MS;
export const GIVE_UP_AFTER_MS = DAY_MS;

/** Doubles up to an hour. Half of it is left to chance, so that what failed together does not return together. */
export function waitAfter(tries: number, chance: number = Math.random()): number {
  return Math.min(FIRST_WAIT_MS * 2 ** (tries - 1), HOUR_MS) * (0.5 + chance / 2);
}
