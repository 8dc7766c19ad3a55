import { text } from "drizzle-orm/sqlite-core";
import { defineTable, ofGroup } from "../../engine/store/table.ts";

/** The backup that is being read. While a group has one, triggers note its changes in `backup_changes`. */
export const backupRuns = defineTable(
  "backup_runs",
  {
    groupId: text("hotel_group_id").primaryKey(),
    backupId: text("backup_id").notNull(),
  },
  () => ({
    backup: { leftOut: "The backup's own working state." },
    erasure: { notPersonal: "The id of a backup." },
  }),
);

export const backupChanges = defineTable(
  "backup_changes",
  {
    ...ofGroup,
    tableName: text("table_name").notNull(),
    /** The row's primary key, as a JSON array. */
    rowKey: text("row_key").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.tableName, table.rowKey],
    backup: { leftOut: "The backup's own working state." },
    erasure: { notPersonal: "The ids of rows that changed while a backup was being read." },
  }),
);
