import { postToWebhook } from "../../connectors/webhook.ts";
import type { Announcement } from "../../engine/pipeline/recorded.ts";
import type { Services } from "../../engine/services.ts";
import { loggable } from "../../engine/store/database.ts";
import { findWebhook } from "./store/webhooks.ts";

/** Tells the group's webhook of what has been committed. Nothing waits for it, and a failure is only logged. */
export function announce(services: Services, groupId: string, announcements: readonly Announcement[]): void {
  for (const announcement of announcements) {
    const delivery = deliver(services, groupId, announcement).catch((error) => {
      console.error({ event: "webhook_failed", group: groupId, error: loggable(error) });
    });
    services.inBackground(delivery);
  }
}

async function deliver(services: Services, groupId: string, { headline, path }: Announcement): Promise<void> {
  const webhook = await findWebhook(services.database(groupId));
  if (webhook) await postToWebhook(webhook, headline, services.settings.BASE_URL + path);
}
