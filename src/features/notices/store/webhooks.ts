import { and, eq } from "drizzle-orm";
import type { Webhook } from "../../../connectors/webhook.ts";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { write } from "../../../engine/store/sql.ts";
import { webhooks } from "../schema.ts";

export type WebhookHistory = Pick<typeof webhooks.$inferSelect, "lastDeliveredAt" | "lastTest">;

export function findWebhook({ db, groupId }: GroupDatabase): Promise<(Webhook & WebhookHistory) | undefined> {
  return db.select().from(webhooks).where(eq(webhooks.groupId, groupId)).get();
}

export function saveWebhook({ db, groupId }: GroupDatabase, webhook: Webhook): Change {
  const insert = db.insert(webhooks).values({ ...webhook, groupId });
  const set = { ...webhook, lastDeliveredAt: null, lastTest: null };
  return write(insert.onConflictDoUpdate({ target: webhooks.groupId, set }));
}

/** Notes nothing if the address has been replaced meanwhile. */
export function noteOnWebhook(
  { db, groupId }: GroupDatabase,
  { url }: Webhook,
  history: Partial<WebhookHistory>,
): Change {
  return write(
    db
      .update(webhooks)
      .set(history)
      .where(and(eq(webhooks.groupId, groupId), eq(webhooks.url, url))),
  );
}

export function dropWebhook({ db, groupId }: GroupDatabase): Change {
  return write(db.delete(webhooks).where(eq(webhooks.groupId, groupId)));
}
