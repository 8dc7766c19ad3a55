CREATE TABLE `webhooks` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`url` text NOT NULL,
	`format` text NOT NULL
) WITHOUT ROWID;
