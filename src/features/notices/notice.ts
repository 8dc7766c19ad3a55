import { postToWebhook, type Webhook } from "../../connectors/webhook.ts";
import type { JobContext } from "../../engine/jobs/job.ts";
import type { EffectKind } from "../../engine/outbox/effect.ts";
import { findWebhook, noteOnWebhook } from "./store/webhooks.ts";

/** A line for the group's chat. It leaves our walls, so it holds no guest data and no caller's text. */
export interface Announcement {
  readonly headline: string;
  /** The console's page for it, below the group's. */
  readonly path: string;
}

export const sendNotice: EffectKind<Announcement> = {
  name: "notice.send",
  describe: ({ headline }) => `Announcement: ${headline}`,
  async deliver({ payload }, context) {
    const { database, now } = context;
    const webhook = await findWebhook(database);
    if (webhook === undefined) return { facts: { detail: "dropped: no webhook" }, changes: [] };
    await announceAt(webhook, payload, context);
    return {
      facts: { detail: "delivered" },
      changes: [noteOnWebhook(database, webhook, { lastDeliveredAt: now })],
    };
  },
};

export function announceAt(
  webhook: Webhook,
  { headline, path }: Announcement,
  { services, database }: JobContext,
): Promise<void> {
  return postToWebhook(webhook, headline, `${services.settings.BASE_URL}/console/${database.groupId}${path}`);
}
