import { text } from "drizzle-orm/sqlite-core";
import { defineTable, ofGroup } from "../store/table.ts";

/** What is still to be done outside. A row is written with the change that causes it, and deleted with the record of its end. */
export const effects = defineTable(
  "effects",
  {
    ...ofGroup,
    effectId: text("effect_id").notNull(),
    kind: text("kind").notNull(),
    /** The effects of one lane go one at a time, and never hold up another lane. */
    lane: text("lane").notNull(),
    payload: text("payload", { mode: "json" }).notNull(),
    queuedAt: text("queued_at").notNull(),
    /** Set once it has been given up. It then waits for an admin. */
    failure: text("failure"),
  },
  (table) => ({
    key: [table.groupId, table.effectId],
    backup: "copied",
    erasure: { notPersonal: "Ids, checkpoints and notices, which name no guest." },
  }),
);
