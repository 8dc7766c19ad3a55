CREATE TABLE `audit_streams` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`url` text NOT NULL,
	`authorization` text,
	`sent_seq` integer NOT NULL,
	`sent_hash` text NOT NULL,
	`sent_at` text,
	`failure` text
) WITHOUT ROWID;
