import type { Feature } from "../../engine/feature.ts";
import { eraseGuest } from "./operation.ts";

export const erasureFeature: Feature = {
  operations: [eraseGuest],
};
