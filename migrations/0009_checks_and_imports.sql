CREATE TABLE `accepted_exceptions` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`exception_id` text NOT NULL,
	`acceptance_id` text NOT NULL,
	`amount_minor` integer NOT NULL,
	`reason` text NOT NULL,
	`accepted_by` text NOT NULL,
	`accepted_at` text NOT NULL,
	`taken_back_at` text,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `exception_id`, `acceptance_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `import_steps` (
	`hotel_group_id` text NOT NULL,
	`step_id` text NOT NULL,
	`import_id` text NOT NULL,
	`action` text NOT NULL,
	`expires_at` text NOT NULL,
	`entries` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `step_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `import_steps_by_import` ON `import_steps` (`hotel_group_id`,`import_id`,`action`);--> statement-breakpoint
CREATE TABLE `imports` (
	`hotel_group_id` text NOT NULL,
	`import_id` text NOT NULL,
	`position` integer NOT NULL,
	`kind` text NOT NULL,
	`hotels` text NOT NULL,
	`created` integer NOT NULL,
	`updated` integer NOT NULL,
	`state` text NOT NULL,
	`obstacle` text,
	`earlier_dates` text,
	`started_at` text NOT NULL,
	`expires_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `import_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `imports_in_order` ON `imports` (`hotel_group_id`,`position`);--> statement-breakpoint
ALTER TABLE `bookings` ADD `last_seen_at` text;
--> statement-breakpoint
CREATE TABLE `import_mappings` (
	`hotel_group_id` text NOT NULL,
	`kind` text NOT NULL,
	`hotel` text NOT NULL,
	`header_sha256` text NOT NULL,
	`mapping` text NOT NULL,
	`saved_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `kind`, `hotel`, `header_sha256`)
) WITHOUT ROWID;
