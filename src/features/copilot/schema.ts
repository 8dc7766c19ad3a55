import { integer, text } from "drizzle-orm/sqlite-core";
import { defineTable, ofGroup } from "../../engine/store/table.ts";

/** Which conversations there are, so that an erasure can reach them. What was said is in each one's object. */
export const conversations = defineTable(
  "conversations",
  {
    ...ofGroup,
    conversationId: text("conversation_id").notNull(),
    /** Set from an erasure until the object has been emptied. */
    isErased: integer("is_erased", { mode: "boolean" }).notNull(),
    expiresAt: text("expires_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.conversationId],
    backup: { leftOut: "Conversations are not backed up." },
    erasure: { notPersonal: "Ids and times." },
    shortLived: { name: "conversations", until: table.expiresAt },
  }),
);
