import type { Feature } from "../../engine/feature.ts";
import { policiesApi } from "./api.ts";
import { removePolicy, showPolicy } from "./operations/document.ts";
import { listPolicies } from "./operations/list.ts";
import { policySearches, policyTexts, policyVersions } from "./schema.ts";
import { searchPolicy } from "./tools/search-policy.ts";

export { listPolicies } from "./operations/list.ts";
export { policyLanguages } from "./tools/library.ts";

export const policiesFeature: Feature = {
  tools: [searchPolicy],
  operations: [listPolicies, showPolicy, removePolicy],
  api: policiesApi,
  tables: [policyVersions, policyTexts, policySearches],
  pages: () => import("./pages/index.ts"),
};
