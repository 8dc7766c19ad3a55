import type { Feature } from "../../engine/feature.ts";
import { auditApi } from "./api.ts";
import { alertSpikes } from "./jobs/alert-spikes.ts";
import { hourlyCheckpoint } from "./jobs/checkpoint.ts";
import { verifyEverything, verifyOnward } from "./jobs/verify-log.ts";
import {
  getCheckpointUrl,
  listCheckpoints,
  makeCheckpoint,
  removeCheckpointUrl,
  setCheckpointUrl,
} from "./operations/checkpoints.ts";
import { auditBlocks, auditDays, auditProgress, chainChecks, checkpoints, checkpointUrls } from "./schema.ts";
import { postCheckpoint } from "./store/checkpoints.ts";
import { getAuditLog } from "./tools/get-audit-log.ts";
import { getControlReport } from "./tools/get-control-report.ts";

export { AuditLog } from "./store/audit-log.ts";

export const oversightFeature: Feature = {
  tools: [getAuditLog, getControlReport],
  effects: [postCheckpoint],
  operations: [makeCheckpoint, listCheckpoints, getCheckpointUrl, setCheckpointUrl, removeCheckpointUrl],
  api: auditApi,
  tables: [chainChecks, auditBlocks, auditDays, auditProgress, checkpoints, checkpointUrls],
  jobs: [verifyOnward, verifyEverything, alertSpikes, hourlyCheckpoint],
  pages: () => import("./pages/index.ts"),
};
