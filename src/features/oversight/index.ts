import type { Feature } from "../../engine/feature.ts";
import { auditApi } from "./api.ts";
import { alertSpikes } from "./jobs/alert-spikes.ts";
import { archiveOldRecords, warnOfSize } from "./jobs/archive.ts";
import { hourlyCheckpoint } from "./jobs/checkpoint.ts";
import { verifyEverything, verifyOnward } from "./jobs/verify-log.ts";
import { archiveLog } from "./operations/archive.ts";
import { checkLog } from "./operations/check.ts";
import {
  getCheckpointUrl,
  listCheckpoints,
  makeCheckpoint,
  removeCheckpointUrl,
  setCheckpointUrl,
} from "./operations/checkpoints.ts";
import { getStream, removeStream, setStream } from "./operations/stream.ts";
import {
  auditBlocks,
  auditDays,
  auditProgress,
  auditStreams,
  chainChecks,
  checkpoints,
  checkpointUrls,
} from "./schema.ts";
import { postCheckpoint } from "./store/checkpoints.ts";
import { sendBatch, watchLog } from "./stream/sending.ts";
import { getAuditLog } from "./tools/get-audit-log.ts";
import { getControlReport } from "./tools/get-control-report.ts";

export { archiveRestored } from "./archiving/restoring.ts";
export type { StreamState } from "./operations/stream.ts";
export { AuditLog } from "./store/audit-log.ts";

export const oversightFeature: Feature = {
  tools: [getAuditLog, getControlReport],
  prompts: [
    {
      name: "audit_review",
      title: "Audit review",
      description: "Reviews a period's controls, and traces what stands out.",
      tools: ["get_control_report", "get_audit_log"],
      arguments: { property: "The hotel, if not all of yours.", from: "The first day.", to: "The last day." },
      text: "Review the period with get_control_report. Trace each finding with get_audit_log, and give the reasons for the credits concerned. Say how far the chain has been verified. A finding is a reason to look, and no proof of misuse. End with what you could not check.",
    },
  ],
  effects: [postCheckpoint, sendBatch],
  routines: [watchLog],
  operations: [
    checkLog,
    archiveLog,
    makeCheckpoint,
    listCheckpoints,
    getCheckpointUrl,
    setCheckpointUrl,
    removeCheckpointUrl,
    getStream,
    setStream,
    removeStream,
  ],
  api: auditApi,
  tables: [chainChecks, auditBlocks, auditDays, auditProgress, checkpoints, checkpointUrls, auditStreams],
  jobs: [verifyOnward, verifyEverything, alertSpikes, hourlyCheckpoint, archiveOldRecords, warnOfSize],
  pages: () => import("./pages/index.ts"),
};
