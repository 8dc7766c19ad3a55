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