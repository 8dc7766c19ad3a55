import { eq } from "drizzle-orm";
import type { Webhook } from "../../../connectors/webhook.ts";
import type { Change, GroupDatabase } from "../../../engine/store/database.ts";
import { write } from "../../../engine/store/sql.ts";
import { webhooks } from "../schema.ts";

export function findWebhook({ db, groupId }: GroupDatabase): Promise<Webhook | undefined> {
  return db.select().from(webhooks).where(eq(webhooks.groupId, groupId)).get();
}

export function saveWebhook({ db, groupId }: GroupDatabase, webhook: Webhook): Change {
  const insert = db.insert(webhooks).values({ ...webhook, groupId });
  return write(insert.onConflictDoUpdate({ target: webhooks.groupId, set: webhook }));
}

export function dropWebhook({ db, groupId }: GroupDatabase): Change {
  return write(db.delete(webhooks).where(eq(webhooks.groupId, groupId)));
}
