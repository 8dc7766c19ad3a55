CREATE TABLE `checkpoint_urls` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`url` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `checkpoints` (
	`v` integer NOT NULL,
	`hotel_group_id` text NOT NULL,
	`size` integer NOT NULL,
	`head_hash` text NOT NULL,
	`at` text NOT NULL,
	`key_id` text NOT NULL,
	`public_key` text NOT NULL,
	`signature` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `size`)
);
--> statement-breakpoint
CREATE INDEX `audit_log_sign_ins` ON `audit_log` (`hotel_group_id`,`subject`,`at`) WHERE (tool = 'sign_in' AND status = 'ok');