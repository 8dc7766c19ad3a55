CREATE TABLE `erasure_marks` (
	`hotel_group_id` text NOT NULL,
	`mark` text NOT NULL,
	`erasure` integer NOT NULL,
	`clue` text,
	`last_date` text,
	PRIMARY KEY(`hotel_group_id`, `mark`, `erasure`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `erasure_marks_in_order` ON `erasure_marks` (`hotel_group_id`,`erasure`);--> statement-breakpoint
CREATE TABLE `conversations` (
	`hotel_group_id` text NOT NULL,
	`conversation_id` text NOT NULL,
	`is_erased` integer NOT NULL,
	`expires_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `conversation_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `retention` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`days` integer NOT NULL
) WITHOUT ROWID;
