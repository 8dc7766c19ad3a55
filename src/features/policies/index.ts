import type { Feature } from "../../engine/feature.ts";
import { searchPolicy } from "./tools/search-policy.ts";

export { policyLanguages } from "./tools/library.ts";

export const policiesFeature: Feature = {
  tools: [searchPolicy],
};
