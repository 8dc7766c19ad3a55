import {
  archivedSubjects,
  archivedTallies,
  auditSegments,
  auditSegmentTerms,
} from "./audit/archive/schema.ts";
import { auditLog } from "./audit/schema.ts";
import { erasureMarks } from "./erasure/schema.ts";
import type { Feature } from "./feature.ts";
import { forgetExpired } from "./jobs/forget-expired.ts";
import { hourlyJobs } from "./jobs/run.ts";
import { effects } from "./outbox/schema.ts";
import { hotelGroups, replies, restores, retries } from "./store/schema.ts";

export const engineFeature: Feature = {
  tables: [
    ...[hotelGroups, restores, retries, replies, auditLog, effects, erasureMarks],
    ...[auditSegments, auditSegmentTerms, archivedSubjects, archivedTallies],
  ],
  jobs: [forgetExpired],
  routines: [hourlyJobs],
};
