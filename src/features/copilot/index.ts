import type { Feature } from "../../engine/feature.ts";

export const copilotFeature: Feature = {
  pages: () => import("./pages/index.tsx"),
};
