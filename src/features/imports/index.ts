import type { Feature } from "../../engine/feature.ts";
import { uploadApi } from "./api.ts";
import { alertStaleFeeds } from "./jobs.ts";
import { exportPage } from "./operations/exports.ts";
import { finishImport, importChunk } from "./operations/imports.ts";
import { listMappings, saveMapping } from "./operations/mappings.ts";
import { importMappings } from "./schema.ts";

export { uploadApi } from "./api.ts";
export { exportPage } from "./operations/exports.ts";
export { finishImport, importChunk, importSheet, listImportHotels } from "./operations/imports.ts";
export { listMappings, saveMapping } from "./operations/mappings.ts";
export { planRows } from "./rows.ts";
export { markImported } from "./store.ts";

export const importsFeature: Feature = {
  operations: [importChunk, finishImport, exportPage, listMappings, saveMapping],
  tables: [importMappings],
  api: uploadApi,
  jobs: [alertStaleFeeds],
  pages: () => import("./pages/index.ts"),
};
