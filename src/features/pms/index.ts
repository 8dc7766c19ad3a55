export const pmsFeature: Feature = {
operations: [listPms, setPosting, disconnectPms],
api: pmsApi,
hooks: pmsHooks,
tables: [pmsConnections, pmsStays, pmsPostings],
importRules: [keepSyncedBookings, fixesCurrency("a PMS connection", [pmsConnections])],
requestWatchers: [queueWhenGranted],
effects: [startSync, postToFolio, addNote],
routines: [syncRoutine],
pages: () => import("./pages/index.tsx"),
};
