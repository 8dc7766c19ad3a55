import type { Job } from "../../../engine/jobs/job.ts";
import { DAY_MS, later } from "../../../kernel/dates.ts";
import { lastRaised, Notices, raise } from "../../notices/index.ts";
import { dueThrough, sizeWarning } from "../archiving/due.ts";
import { planSegment } from "../archiving/segment.ts";
import { stepOf } from "../archiving/step.ts";

const ALERT = "database size";
const REMIND_AFTER_MS = 7 * DAY_MS;

export const archiveOldRecords: Job = {
  name: "audit.archive",
  async due(context) {
    const { database, services, now } = context;
    if (database.archive === undefined) return [];
    const through = await dueThrough(database, services.settings, now);
    if (through === 0) return [];
    const plan = await planSegment(database, {
      through,
      now,
      signingKey: services.settings.AUDIT_SIGNING_KEY,
    });
    const step = await stepOf(plan, context);
    return step ? [step] : [];
  },
};

export const warnOfSize: Job = {
  name: "alert.database_size",
  once: true,
  async due({ database, services, scope, now }) {
    const headline = await sizeWarning(database, services.settings);
    if (headline === undefined) return [];
    const last = await lastRaised(database, ALERT);
    if (last !== undefined && last > later(now, -REMIND_AFTER_MS)) return [];
    const changes = [
      ...raise(database, ALERT, last, now),
      new Notices(scope).announce({ headline, path: "/admin/set-up" }),
    ];
    return [{ facts: { detail: "the database is filling up" }, changes }];
  },
};
