import { text } from "drizzle-orm/sqlite-core";
import type { Mapping } from "../../engine/importing/mapping.ts";
import { defineTable, ofGroup } from "../../engine/store/table.ts";

/** How a hotel's files with one header are read. */
export const importMappings = defineTable(
  "import_mappings",
  {
    ...ofGroup,
    kind: text("kind").notNull(),
    /** A hotel's id. Empty for files that name their own hotels, and for data that the group shares. */
    hotel: text("hotel").notNull(),
    header: text("header_sha256").notNull(),
    mapping: text("mapping", { mode: "json" }).$type<Mapping>().notNull(),
    savedAt: text("saved_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.kind, table.hotel, table.header],
    backup: "copied",
    erasure: {
      notPersonal: "Titles of columns and words such as statuses. A guest's values are not remembered.",
    },
  }),
);
