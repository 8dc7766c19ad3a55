import { Hono } from "hono";
import type { ApiEnv } from "../../engine/api.ts";
import type { Feature } from "../../engine/feature.ts";
import { undoApi, uploadApi } from "./api.ts";
import { alertStaleFeeds } from "./jobs.ts";
import { exportPage } from "./operations/exports.ts";
import { finishImport, importChunk } from "./operations/imports.ts";
import { listMappings, saveMapping } from "./operations/mappings.ts";
import { listExpected, markMissing } from "./operations/missing.ts";
import { listImports } from "./operations/undo.ts";
import { importMappings, importSteps, imports } from "./schema.ts";

export { uploadApi } from "./api.ts";
export { forgetImportsOfGuests } from "./history/store/imports.ts";
export { exportPage } from "./operations/exports.ts";
export { finishImport, importChunk, importSheet, listImportHotels } from "./operations/imports.ts";
export { listMappings, saveMapping } from "./operations/mappings.ts";
export { listExpected, markMissing } from "./operations/missing.ts";
export type { ImportSummary } from "./operations/undo.ts";
export { planRows } from "./rows.ts";
export { markImported } from "./store.ts";

export const importsFeature: Feature = {
  operations: [
    importChunk,
    listExpected,
    markMissing,
    finishImport,
    listImports,
    exportPage,
    listMappings,
    saveMapping,
  ],
  api: new Hono<ApiEnv>().route("/", uploadApi).route("/", undoApi),
  tables: [imports, importSteps, importMappings],
  jobs: [alertStaleFeeds],
  pages: () => import("./pages/index.ts"),
};
