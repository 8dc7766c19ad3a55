import { setTimeout } from "node:timers/promises";
import { HOUR_MS } from "../../domain/dates.ts";
import { progress } from "../output.ts";

export const SCHEDULED_PATH = "/cdn-cgi/local/scheduled";

/** `wrangler dev` never fires a cron, so this does: at once, for the hours that were missed, and then hourly. */
export async function runScheduledJobs(serverUrl: string, stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    const response = await fetch(serverUrl + SCHEDULED_PATH, { signal: stop }).catch(() => null);
    if (!response?.ok && !stop.aborted) progress("The scheduled jobs failed. They run again in an hour.");
    await setTimeout(HOUR_MS, undefined, { signal: stop }).catch(() => null);
  }
}
