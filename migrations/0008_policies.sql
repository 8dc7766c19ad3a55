CREATE TABLE `policy_searches` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`day` text NOT NULL,
	`topic` text NOT NULL,
	`searches` integer NOT NULL,
	`not_confident` integer NOT NULL,
	`expires_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `day`, `property_id`, `topic`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `policy_texts` (
	`hotel_group_id` text NOT NULL,
	`policy_id` text NOT NULL,
	`version` integer NOT NULL,
	`part` integer NOT NULL,
	`text` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `policy_id`, `version`, `part`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `policy_versions` (
	`hotel_group_id` text NOT NULL,
	`policy_id` text NOT NULL,
	`version` integer NOT NULL,
	`property_id` text NOT NULL,
	`name` text NOT NULL,
	`audience` text NOT NULL,
	`language` text,
	`effective_from` text,
	`effective_to` text,
	`passages` integer NOT NULL,
	`bytes` integer NOT NULL,
	`added_at` text NOT NULL,
	`is_current` integer NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `policy_id`, `version`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE UNIQUE INDEX `policy_versions_current` ON `policy_versions` (`hotel_group_id`,`property_id`,`name`) WHERE is_current = 1;