CREATE TABLE `replies` (
	`hotel_group_id` text NOT NULL,
	`key_hash` text NOT NULL,
	`request_hash` text NOT NULL,
	`sealed` text NOT NULL,
	`expires_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `key_hash`)
) WITHOUT ROWID;
--> statement-breakpoint
ALTER TABLE `credentials` ADD `successor_id` text;--> statement-breakpoint
ALTER TABLE `properties` ADD `dollar_minor` integer;