import type { Feature } from "../../engine/feature.ts";
import { eraseGuest } from "./operation.ts";
import { enforceRetention, getRetention, setRetention } from "./retention.ts";
import { retention } from "./schema.ts";

export const erasureFeature: Feature = {
  operations: [eraseGuest, getRetention, setRetention],
  tables: [retention],
  jobs: [enforceRetention],
  pages: () => import("./pages/index.tsx"),
};
