import type { Feature } from "../../engine/feature.ts";
import { setUpApi } from "./api.ts";

export const setupFeature: Feature = {
  api: setUpApi,
  pages: () => import("./pages/index.ts"),
};
