import type { Feature } from "../../engine/feature.ts";
import { activitiesKind } from "./import-kind.ts";
import { activities } from "./schema.ts";
import { listActivities } from "./tools/list-activities.ts";

export { activitiesKind } from "./import-kind.ts";
export { Activities, type Activity } from "./store.ts";

export const activitiesFeature: Feature = {
  tools: [listActivities],
  tables: [activities],
  importKinds: [activitiesKind],
};
