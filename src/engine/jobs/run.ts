import { MINUTE_MS } from "../../kernel/dates.ts";
import { allOf } from "../feature.ts";
import { groupNamed, type Services } from "../services.ts";
import { loggable } from "../store/database.ts";
import type { HotelGroup } from "../store/directory.ts";
import { commitStep, type Job, jobContextOf } from "./job.ts";
import { type Routine, runName } from "./timetable.ts";

/** What is left after these waits for the next hour, so that one invocation stays within D1's queries. */
const MAX_ROUNDS = 8;
const RETRY_MS = 5 * MINUTE_MS;

/** A run with a subject is the second try of the job so named, in an invocation with queries of its own. */
export const hourlyJobs: Routine = {
  name: "jobs",
  async run({ services, database: { groupId }, subject }) {
    if (subject === "") await runJobs(services, groupId);
    else await failuresOf(services, groupId, ({ name }) => name === subject);
    return undefined;
  },
};

/** Runs every job for one group, whichever of them fail, and gives the number that did. Those get a second try. */
export async function runJobs(services: Services, groupId: string): Promise<number> {
  const failed = await failuresOf(services, groupId, () => true);
  for (const { name } of failed) await services.hurry(groupId, runName(hourlyJobs, name), RETRY_MS);
  return failed.length;
}

async function failuresOf(
  services: Services,
  groupId: string,
  isWanted: (job: Job) => boolean,
): Promise<Job[]> {
  const group = await groupNamed(services, groupId);
  const failed: Job[] = [];
  for (const job of allOf(services.features, "jobs").filter(isWanted)) {
    await runJob(services, group, job).catch((error) => {
      failed.push(job);
      console.error({ event: "job_failed", job: job.name, group: groupId, error: loggable(error) });
    });
  }
  return failed;
}

async function runJob(services: Services, group: HotelGroup, job: Job): Promise<void> {
  for (let round = 0; round < (job.once ? 1 : MAX_ROUNDS); round++) {
    const steps = await job.due(jobContextOf(services, group.groupId));
    if (steps.length === 0) return;
    // A step that loses a race was overtaken by someone's decision, and the next round sees that.
    const commits = await Promise.all(steps.map((step) => commitStep(services, group, job.name, step)));
    if (commits.some(({ outcome }) => outcome === "failed")) throw new Error("A step could not be recorded.");
  }
}
