import { alertStaleFeeds } from "../../features/imports/jobs.ts";
import { announce } from "../../features/notices/announce.ts";
import { alertSpikes } from "../../features/oversight/jobs/alert-spikes.ts";
import { hourlyCheckpoint } from "../../features/oversight/jobs/checkpoint.ts";
import { verifyEverything, verifyOnward } from "../../features/oversight/jobs/verify-log.ts";
import { expireRequests } from "../../features/requests/jobs.ts";
import { lapseHolds } from "../../features/reservations/jobs.ts";
import { keyedHash } from "../../kernel/hashing.ts";
import type { Commit } from "../ledger/sequencer.ts";
import type { Services } from "../services.ts";
import { loggable } from "../store/database.ts";
import type { HotelGroup } from "../store/directory.ts";
import { forgetExpired } from "./forget-expired.ts";
import type { Job, Step } from "./job.ts";

const JOBS: readonly Job[] = [
  expireRequests,
  lapseHolds,
  forgetExpired,
  verifyOnward,
  verifyEverything,
  alertSpikes,
  alertStaleFeeds,
  hourlyCheckpoint,
];

/** What is left after these waits for the next hour, so that one group's backlog cannot use up the run. */
const MAX_ROUNDS = 8;

/** Runs every job for every group, whichever of them fail, and gives the number that did. */
export async function runJobs(services: Services): Promise<number> {
  let failures = 0;
  for (const group of await services.directory.groups()) {
    for (const job of JOBS) {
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
    const steps = await job.due(services.database(group.groupId), new Date().toISOString(), services);
    if (steps.length === 0) return;
    // A step that loses a race was overtaken by someone's decision, and the next round sees that.
    const commits = await Promise.all(steps.map((step) => commitStep(services, group, job, step)));
    if (commits.some(({ outcome }) => outcome === "failed")) throw new Error("A step could not be recorded.");
  }
}

async function commitStep(
  services: Services,
  { groupId, hashKey }: HotelGroup,
  job: Job,
  step: Step,
): Promise<Commit> {
  const commit = await services.commit({
    record: {
      hotel_group_id: groupId,
      role: "system",
      subject: keyedHash(hashKey, "subject", "system"),
      tool: job.name,
      args_sha256: keyedHash(hashKey, "arguments", {}),
      status: "ok",
      ...step.facts,
    },
    changes: step.changes,
  });
  if (commit.outcome === "committed") {
    announce(services, groupId, step.announcements);
    step.afterCommit?.();
  }
  return commit;
}
