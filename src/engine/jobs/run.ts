import { allOf } from "../feature.ts";
import type { Commit } from "../ledger/sequencer.ts";
import { actionOf, outsider } from "../pipeline/recorded.ts";
import type { Services } from "../services.ts";
import { loggable } from "../store/database.ts";
import type { HotelGroup } from "../store/directory.ts";
import { wholeGroup } from "../store/scope.ts";
import type { Job, Step } from "./job.ts";

/** What is left after these waits for the next hour, so that one group's backlog cannot use up the run. */
const MAX_ROUNDS = 8;

/** Runs every job for every group, whichever of them fail, and gives the number that did. */
export async function runJobs(services: Services): Promise<number> {
  let failures = 0;
  for (const group of await services.directory.groups()) {
    for (const job of allOf(services.features, "jobs")) {
      await runJob(services, group, job).catch((error) => {
        failures += 1;
        console.error({ event: "job_failed", job: job.name, group: group.groupId, error: loggable(error) });
      });
    }
  }
  return failures;
}

async function runJob(services: Services, group: HotelGroup, job: Job): Promise<void> {
  for (let round = 0; round < (job.once ? 1 : MAX_ROUNDS); round++) {
    const [database, now] = [services.database(group.groupId), new Date().toISOString()];
    const steps = await job.due({ services, database, scope: wholeGroup(database, now), now });
    if (steps.length === 0) return;
    // A step that loses a race was overtaken by someone's decision, and the next round sees that.
    const commits = await Promise.all(steps.map((step) => commitStep(services, group, job, step)));
    if (commits.some(({ outcome }) => outcome === "failed")) throw new Error("A step could not be recorded.");
  }
}

async function commitStep(services: Services, group: HotelGroup, job: Job, step: Step): Promise<Commit> {
  const { record } = actionOf(outsider(group, "system"), job.name);
  const commit = await services.commit({
    record: { ...record, status: "ok", ...step.facts },
    changes: step.changes,
  });
  if (commit.outcome === "committed") {
    services.announce(group.groupId, step.announcements ?? []);
    step.afterCommit?.();
  }
  return commit;
}
