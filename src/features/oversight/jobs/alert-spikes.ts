import type { Job, JobContext, Step } from "../../../engine/jobs/job.ts";
import { HOUR_MS, later } from "../../../kernel/dates.ts";
import { lastRaised, Notices, raise } from "../../notices/index.ts";
import { countNotable, type Notable } from "../store/controls.ts";

/** A spike is both: enough calls to matter, and well above what this group usually sees. */
const LEAST_CALLS = 20;
const TIMES_USUAL = 3;
const USUAL_HOURS = 7 * 24;

const WORDS: Readonly<Record<Notable, string>> = {
  denials: "calls were denied",
  removals: "replies had an instruction removed",
};

export const alertSpikes: Job = {
  name: "alert.spike",
  async due(context) {
    const steps = await Promise.all([spikeIn("denials", context), spikeIn("removals", context)]);
    return steps.flat();
  },
};

async function spikeIn(what: Notable, { database, scope, now }: JobContext): Promise<Step[]> {
  const last = await lastRaised(database, what);
  const hourAgo = later(now, -HOUR_MS);
  const count = await countNotable(
    database,
    what,
    last !== undefined && last > hourAgo ? last : hourAgo,
    now,
  );
  if (count < LEAST_CALLS) return [];
  const before = await countNotable(database, what, later(hourAgo, -USUAL_HOURS * HOUR_MS), hourAgo);
  if (count < (TIMES_USUAL * before) / USUAL_HOURS) return [];
  const headline = `${count} ${WORDS[what]} in the last hour, far more than usual`;
  return [
    {
      facts: { detail: what, count },
      changes: [
        ...raise(database, what, last, now),
        new Notices(scope).announce({ headline, path: "/audit" }),
      ],
    },
  ];
}
