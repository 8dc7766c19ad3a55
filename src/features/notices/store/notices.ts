import { sql } from "drizzle-orm";
import { queueEffect } from "../../../engine/outbox/store.ts";
import type { Change } from "../../../engine/store/database.ts";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { type Announcement, sendNotice } from "../notice.ts";
import { webhooks } from "../schema.ts";

export class Notices extends ScopedStore {
  /** Queues it with the commit, if the group has a webhook. */
  announce(announcement: Announcement): Change {
    const when = sql`EXISTS (SELECT 1 FROM ${webhooks} WHERE ${this.own(webhooks)})`;
    return queueEffect(this.database, sendNotice, announcement, { when });
  }
}
