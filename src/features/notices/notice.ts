import { postToWebhook } from "../../connectors/webhook.ts";
import type { EffectKind } from "../../engine/outbox/effect.ts";
import { findWebhook } from "./store/webhooks.ts";

/** A line for the group's chat. It leaves our walls, so it holds no guest data and no caller's text. */
export interface Announcement {
  readonly headline: string;
  /** The console's page for it, below the group's. */
  readonly path: string;
}

export const sendNotice: EffectKind<Announcement> = {
  name: "notice.send",
  describe: ({ headline }) => `Announcement: ${headline}`,
  async deliver({ payload: { headline, path } }, { services, database }) {
    const webhook = await findWebhook(database);
    if (webhook)
      await postToWebhook(
        webhook,
        headline,
        `${services.settings.BASE_URL}/console/${database.groupId}${path}`,
      );
    return { facts: { detail: webhook ? "delivered" : "dropped: no webhook" }, changes: [] };
  },
};
