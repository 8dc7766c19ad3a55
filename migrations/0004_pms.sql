CREATE TABLE `pms_connections` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`connection_id` text NOT NULL,
	`system` text NOT NULL,
	`hotel_code` text NOT NULL,
	`base_url` text NOT NULL,
	`token_url` text,
	`credentials` text NOT NULL,
	`settings` text NOT NULL,
	`is_posting` integer NOT NULL,
	`pms_hotel` text NOT NULL,
	`sync_asked_at` text NOT NULL,
	`revoked_at` text,
	PRIMARY KEY(`hotel_group_id`, `property_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `pms_postings` (
	`hotel_group_id` text NOT NULL,
	`request_id` text NOT NULL,
	`attempt` text NOT NULL,
	`seen_status` text,
	`seen_total_minor` integer,
	`sent_to` text,
	`settles_at` text,
	PRIMARY KEY(`hotel_group_id`, `request_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `pms_stays` (
	`hotel_group_id` text NOT NULL,
	`booking_id` text NOT NULL,
	`property_id` text NOT NULL,
	`source_id` text NOT NULL,
	`modified_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `booking_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `pms_stays_by_source` ON `pms_stays` (`hotel_group_id`,`property_id`,`source_id`);--> statement-breakpoint
ALTER TABLE `requests` ADD `posting` text;--> statement-breakpoint
ALTER TABLE `requests` ADD `posting_failure` text;--> statement-breakpoint
CREATE INDEX `postings_by_booking` ON `postings` (`hotel_group_id`,`booking_id`,`property_id`) WHERE booking_id IS NOT NULL;