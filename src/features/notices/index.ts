import type { Feature } from "../../engine/feature.ts";
import { noticesApi } from "./api.ts";
import { sendNotice } from "./notice.ts";
import { dismissDelivery, listDeliveries, retryDelivery } from "./operations/deliveries.ts";
import { getWebhook, removeWebhook, setWebhook } from "./operations/webhook.ts";
import { alerts, webhooks } from "./schema.ts";
import { sendTest } from "./trial.ts";

export { sendNotice } from "./notice.ts";
export { checkAddress, getWebhook } from "./operations/webhook.ts";
export { lastRaised, raise } from "./store/alerts.ts";
export { Notices } from "./store/notices.ts";

export const noticesFeature: Feature = {
  operations: [getWebhook, setWebhook, removeWebhook, listDeliveries, retryDelivery, dismissDelivery],
  api: noticesApi,
  effects: [sendNotice, sendTest],
  tables: [webhooks, alerts],
  pages: () => import("./pages/index.tsx"),
};
