CREATE TABLE `audit_blocks` (
	`hotel_group_id` text NOT NULL,
	`term` text NOT NULL,
	`block` integer NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `term`, `block`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `audit_days` (
	`hotel_group_id` text NOT NULL,
	`day` text NOT NULL,
	`first_seq` integer NOT NULL,
	`last_seq` integer NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `day`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `audit_progress` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`indexed_seq` integer DEFAULT 0 NOT NULL,
	`pass_seq` integer,
	`pass_hash` text,
	`pass_finished_at` text
) WITHOUT ROWID;
