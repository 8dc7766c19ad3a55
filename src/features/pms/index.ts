import type { Feature } from "../../engine/feature.ts";
import { fixesCurrency } from "../hotels/index.ts";
import { pmsApi, pmsHooks } from "./api.ts";
import { addNote } from "./note.ts";
import { disconnectPms, listPms, setPosting } from "./operations.ts";
import { postToFolio, queueWhenGranted } from "./posting.ts";
import { pmsConnections, pmsPostings, pmsStays } from "./schema.ts";
import { keepFolioDates, keepSyncedBookings } from "./store/stays.ts";
import { startSync, syncRoutine } from "./sync/routine.ts";

export { listPms } from "./operations.ts";

export const pmsFeature: Feature = {
  operations: [listPms, setPosting, disconnectPms],
  api: pmsApi,
  hooks: pmsHooks,
  tables: [pmsConnections, pmsStays, pmsPostings],
  importRules: [keepSyncedBookings, keepFolioDates, fixesCurrency("a PMS connection", [pmsConnections])],
  movedWithStay: [pmsStays],
  requestWatchers: [queueWhenGranted],
  effects: [startSync, postToFolio, addNote],
  routines: [syncRoutine],
  pages: () => import("./pages/index.tsx"),
};
