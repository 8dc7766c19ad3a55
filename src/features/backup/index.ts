import type { Feature } from "../../engine/feature.ts";
import { backupApi } from "./api.ts";
import { endBackup, startBackup } from "./backup.ts";
import { backupChanges, backupRuns } from "./schema.ts";

export const backupFeature: Feature = {
  operations: [startBackup, endBackup],
  api: backupApi,
  tables: [backupRuns, backupChanges],
};
