import { setTimeout } from "node:timers/promises";
import { HOUR_MS } from "../../kernel/dates.ts";
import { progress } from "../output.ts";

const SCHEDULED_PATH = "/cdn-cgi/local/scheduled";

/** `wrangler dev` never fires a cron, so `serve` does. */
export async function runScheduledJobs(serverUrl: string, stop: AbortSignal): Promise<void> {
  const response = await fetch(serverUrl + SCHEDULED_PATH, { signal: stop }).catch(() => null);
  if (!response?.ok && !stop.aborted) progress("The scheduled jobs failed. They run again in an hour.");
}

export async function repeatScheduledJobs(serverUrl: string, stop: AbortSignal): Promise<void> {
  while (await setTimeout(HOUR_MS, true, { signal: stop }).catch(() => false)) {
    await runScheduledJobs(serverUrl, stop);
  }
}
