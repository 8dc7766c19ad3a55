import { allOf } from "../feature.ts";
import { groupNamed, type Services } from "../services.ts";
import { loggable } from "../store/database.ts";
import type { HotelGroup } from "../store/directory.ts";
import { commitStep, type Job, jobContextOf } from "./job.ts";
import type { Routine } from "./timetable.ts";

/** What is left after these waits for the next hour, so that one invocation stays within D1's queries. */
const MAX_ROUNDS = 8;

export const hourlyJobs: Routine = {
  name: "jobs",
  async run({ services, database }) {
    await runJobs(services, database.groupId);
    return undefined;
  },
};

/** Runs every job for one group, whichever of them fail, and gives the number that did. */
export async function runJobs(services: Services, groupId: string): Promise<number> {
  const group = await groupNamed(services, groupId);
  let failures = 0;
  for (const job of allOf(services.features, "jobs")) {
    await runJob(services, group, job).catch((error) => {
      failures += 1;
      console.error({ event: "job_failed", job: job.name, group: groupId, error: loggable(error) });
    });
  }
  return failures;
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
