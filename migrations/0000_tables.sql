-- WITHOUT ROWID stores each row once, under its key. D1 bills by rows written, and an index counts.
CREATE TABLE `credentials` (
	`hotel_group_id` text NOT NULL,
	`credential_id` text NOT NULL,
	`kind` text NOT NULL,
	`secret_hash` text,
	`person_id` text NOT NULL,
	`role` text NOT NULL,
	`properties` text,
	`toolsets` text NOT NULL,
	`read_only` integer NOT NULL,
	`calls_per_minute` integer,
	`stay_property_id` text,
	`stay_booking_id` text,
	`label` text,
	`created_at` text NOT NULL,
	`expires_at` text,
	`revoked_at` text,
	`last_used_at` text,
	PRIMARY KEY(`hotel_group_id`, `credential_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE UNIQUE INDEX `credentials_by_secret` ON `credentials` (`secret_hash`) WHERE secret_hash IS NOT NULL;--> statement-breakpoint
CREATE INDEX `credentials_by_person` ON `credentials` (`hotel_group_id`,`person_id`);--> statement-breakpoint
CREATE TABLE `grants` (
	`hotel_group_id` text NOT NULL,
	`person_id` text NOT NULL,
	`role` text NOT NULL,
	`properties` text,
	PRIMARY KEY(`hotel_group_id`, `person_id`, `role`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `hotel_groups` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`hash_key` text NOT NULL,
	`access_version` integer DEFAULT 0 NOT NULL,
	`is_demo` integer DEFAULT false NOT NULL,
	`public_enabled` integer DEFAULT false NOT NULL,
	`public_daily_cap` integer DEFAULT 5000 NOT NULL,
	`demo_guest_email` text,
	`created_at` text NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `people` (
	`hotel_group_id` text NOT NULL,
	`person_id` text NOT NULL,
	`email` text,
	`name` text,
	`subject` text NOT NULL,
	`created_at` text NOT NULL,
	`disabled_at` text,
	PRIMARY KEY(`hotel_group_id`, `person_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE UNIQUE INDEX `people_by_email` ON `people` (`hotel_group_id`,`email`);--> statement-breakpoint
CREATE UNIQUE INDEX `people_by_subject` ON `people` (`hotel_group_id`,`subject`);--> statement-breakpoint
CREATE TABLE `audit_log` (
	`v` integer NOT NULL,
	`seq` integer NOT NULL,
	`at` text NOT NULL,
	`hotel_group_id` text NOT NULL,
	`role` text NOT NULL,
	`subject` text NOT NULL,
	`credential` text,
	`tool` text NOT NULL,
	`args_sha256` text NOT NULL,
	`status` text NOT NULL,
	`code` text,
	`detail` text NOT NULL,
	`property` text,
	`booking` text,
	`bookings` text,
	`request` text,
	`amount` text,
	`currency` text,
	`target` text,
	`count` integer,
	`removals` integer,
	`prev_hash` text NOT NULL,
	`hash` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `seq`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `chain_checks` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`seq` integer NOT NULL,
	`hash` text NOT NULL,
	`checked_at` text NOT NULL,
	`first_bad_seq` integer
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `activities` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`activity_id` text NOT NULL,
	`name` text NOT NULL,
	`description` text,
	`days` text,
	`first_date` text,
	`last_date` text,
	`start_time` text,
	`duration_minutes` integer,
	`min_age` integer,
	`max_age` integer,
	`price_minor` integer,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `activity_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `booking_terms` (
	`hotel_group_id` text NOT NULL,
	`term` text NOT NULL,
	`property_id` text NOT NULL,
	`booking_id` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `term`, `property_id`, `booking_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `bookings` (
	`hotel_group_id` text NOT NULL,
	`booking_id` text NOT NULL,
	`property_id` text NOT NULL,
	`guest_name` text NOT NULL,
	`guest_email` text,
	`phone` text,
	`check_in` text NOT NULL,
	`check_out` text NOT NULL,
	`room_type` text,
	`room` text,
	`adults` integer,
	`children` integer,
	`status` text NOT NULL,
	`rate_minor` integer,
	`total_minor` integer,
	`reference` text,
	`notes` text,
	`search_terms` text NOT NULL,
	`revision` integer DEFAULT 0 NOT NULL,
	`cleared_text` text,
	PRIMARY KEY(`hotel_group_id`, `booking_id`, `property_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `bookings_by_email` ON `bookings` (`hotel_group_id`,`guest_email`,`check_in`);--> statement-breakpoint
CREATE INDEX `bookings_by_arrival` ON `bookings` (`hotel_group_id`,`property_id`,`check_in`);--> statement-breakpoint
CREATE INDEX `bookings_by_departure` ON `bookings` (`hotel_group_id`,`property_id`,`check_out`);--> statement-breakpoint
CREATE TABLE `feeds` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`kind` text NOT NULL,
	`as_of` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `kind`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `properties` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`name` text NOT NULL,
	`time_zone` text NOT NULL,
	`currency` text NOT NULL,
	`rooms` integer,
	`city` text,
	`day_cutoff` text DEFAULT '04:00' NOT NULL,
	`desk_booking_limit_minor` integer,
	`desk_daily_limit_minor` integer,
	`manager_booking_limit_minor` integer,
	`manager_daily_limit_minor` integer,
	`console_only_approvals` integer DEFAULT false NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `property_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `requests` (
	`hotel_group_id` text NOT NULL,
	`request_id` text NOT NULL,
	`property_id` text NOT NULL,
	`booking_id` text,
	`kind` text NOT NULL,
	`details` text NOT NULL,
	`amount_minor` integer,
	`currency` text NOT NULL,
	`asked_by` text NOT NULL,
	`asked_role` text NOT NULL,
	`asked_at` text NOT NULL,
	`expires_at` text NOT NULL,
	`status` text NOT NULL,
	`agreed_by` text,
	`granted_by` text,
	`granted_at` text,
	`granted_on` text,
	`closed_by` text,
	`closed_at` text,
	`note` text,
	`reference` text,
	PRIMARY KEY(`hotel_group_id`, `request_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `requests_by_booking` ON `requests` (`hotel_group_id`,`booking_id`,`property_id`);--> statement-breakpoint
CREATE INDEX `requests_by_status` ON `requests` (`hotel_group_id`,`status`,`asked_at`);--> statement-breakpoint
CREATE INDEX `requests_by_time` ON `requests` (`hotel_group_id`,`asked_at`);--> statement-breakpoint
CREATE INDEX `requests_by_granter` ON `requests` (`hotel_group_id`,`granted_by`,`granted_on`) WHERE granted_by IS NOT NULL;--> statement-breakpoint
CREATE TABLE `retries` (
	`hotel_group_id` text NOT NULL,
	`call_hash` text NOT NULL,
	`args_hash` text NOT NULL,
	`ref` text NOT NULL,
	`expires_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `call_hash`)
) WITHOUT ROWID;

