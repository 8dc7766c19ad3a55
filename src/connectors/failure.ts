import { HOUR_MS, SECOND_MS } from "../kernel/dates.ts";

/** An outside service did not do what was asked. The message holds no address or secret, so it may be logged and shown. */
export class ServiceFailure extends Error {
  /** Asking again cannot help. */
  readonly isFinal: boolean;
  /** How long the service asked us to wait. */
  readonly waitMs: number;

  constructor(message: string, { isFinal = false, waitMs = 0 }: { isFinal?: boolean; waitMs?: number } = {}) {
    super(message);
    this.isFinal = isFinal;
    this.waitMs = waitMs;
  }
}

/** `Retry-After` is a number of seconds or a date. */
export function waitAskedBy({ headers }: Response): number {
  const asked = headers.get("Retry-After") ?? "0";
  const waitMs = /^\d+$/.test(asked) ? Number(asked) * SECOND_MS : Date.parse(asked) - Date.now();
  return Math.min(Math.max(waitMs || 0, 0), HOUR_MS);
}
