CREATE TABLE `backup_changes` (
	`hotel_group_id` text NOT NULL,
	`table_name` text NOT NULL,
	`row_key` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `table_name`, `row_key`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `backup_runs` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`backup_id` text NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `restores` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`backup_id` text NOT NULL
) WITHOUT ROWID;
