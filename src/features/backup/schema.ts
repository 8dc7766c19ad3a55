import { primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** The backup that is being read. While a group has one, triggers note its changes in `backup_changes`. */
export const backupRuns = sqliteTable("backup_runs", {
  groupId: text("hotel_group_id").primaryKey(),
  backupId: text("backup_id").notNull(),
});

export const backupChanges = sqliteTable(
  "backup_changes",
  {
    groupId: text("hotel_group_id").notNull(),
    tableName: text("table_name").notNull(),
    /** The row's primary key, as a JSON array. */
    rowKey: text("row_key").notNull(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.tableName, table.rowKey] })],
);
