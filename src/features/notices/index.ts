import type { Feature } from "../../engine/feature.ts";
import { getWebhook, removeWebhook, setWebhook } from "./operations.ts";
import { alerts, webhooks } from "./schema.ts";

export { checkAddress } from "./operations.ts";
export { lastRaised, raise } from "./store/alerts.ts";

export const noticesFeature: Feature = {
  operations: [getWebhook, setWebhook, removeWebhook],
  tables: [webhooks, alerts],
  pages: () => import("./pages/index.tsx"),
};
