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
	`second_approver` integer DEFAULT false NOT NULL,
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
CREATE TABLE `alerts` (
	`hotel_group_id` text NOT NULL,
	`name` text NOT NULL,
	`raised_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `name`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `audit_blocks` (
	`hotel_group_id` text NOT NULL,
	`term` text NOT NULL,
	`block` integer NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `term`, `block`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `audit_days` (
	`hotel_group_id` text NOT NULL,
	`day` text NOT NULL,
	`first_seq` integer NOT NULL,
	`last_seq` integer NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `day`)
) WITHOUT ROWID;
--> statement-breakpoint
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
	`outside_check` text,
	`prev_hash` text NOT NULL,
	`hash` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `seq`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `audit_log_notable` ON `audit_log` (`hotel_group_id`,`at`,`status`,`removals`,`property`) WHERE (status = 'denied' OR removals IS NOT NULL);--> statement-breakpoint
CREATE INDEX `audit_log_sign_ins` ON `audit_log` (`hotel_group_id`,`subject`,`at`) WHERE (tool = 'sign_in' AND status = 'ok');--> statement-breakpoint
CREATE TABLE `audit_progress` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`indexed_seq` integer DEFAULT 0 NOT NULL,
	`pass_seq` integer,
	`pass_hash` text,
	`pass_finished_at` text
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
CREATE TABLE `backup_changes` (
	`hotel_group_id` text NOT NULL,
	`table_name` text NOT NULL,
	`row_key` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `table_name`, `row_key`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `backup_runs` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`backup_id` text NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `restores` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`backup_id` text NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `checkpoint_urls` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`url` text NOT NULL
) WITHOUT ROWID;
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
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `accounts` (
	`hotel_group_id` text NOT NULL,
	`code` text NOT NULL,
	`name` text NOT NULL,
	`type` text NOT NULL,
	`purpose` text,
	PRIMARY KEY(`hotel_group_id`, `code`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `ad_spend` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`date` text NOT NULL,
	`channel` text NOT NULL,
	`campaign` text NOT NULL,
	`cost_minor` integer NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `date`, `channel`, `campaign`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `bank_lines` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`date` text NOT NULL,
	`line_id` text NOT NULL,
	`amount_minor` integer NOT NULL,
	`description` text NOT NULL,
	`reference` text,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `date`, `line_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `budgets` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`month` text NOT NULL,
	`channel` text NOT NULL,
	`amount_minor` integer NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `month`, `channel`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `invoices` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`date` text NOT NULL,
	`supplier` text NOT NULL,
	`invoice_number` text NOT NULL,
	`copy` integer NOT NULL,
	`total_minor` integer NOT NULL,
	`due_date` text,
	`description` text,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `date`, `supplier`, `invoice_number`, `copy`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `pos_payments` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`closed_at` text NOT NULL,
	`outlet` text NOT NULL,
	`check_number` text NOT NULL,
	`tender` text NOT NULL,
	`part` integer NOT NULL,
	`amount_minor` integer NOT NULL,
	`tax_minor` integer,
	`tip_minor` integer NOT NULL,
	`room` text,
	`voided` integer NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `closed_at`, `outlet`, `check_number`, `tender`, `part`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `postings` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`date` text NOT NULL,
	`posting_id` text NOT NULL,
	`amount_minor` integer NOT NULL,
	`type` text,
	`code` text,
	`description` text,
	`room` text,
	`booking_id` text,
	`outlet` text,
	`check_number` text,
	`reference` text,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `date`, `posting_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `room_stats` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`date` text NOT NULL,
	`rooms_sold` integer NOT NULL,
	`rooms_available` integer,
	`room_revenue_minor` integer NOT NULL,
	`food_beverage_minor` integer,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `date`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `settlements` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`occurred_at` text NOT NULL,
	`transaction_id` text NOT NULL,
	`type` text NOT NULL,
	`gross_minor` integer NOT NULL,
	`fee_minor` integer NOT NULL,
	`batch` text,
	`terminal` text,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `occurred_at`, `transaction_id`, `type`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `guest_links` (
	`hotel_group_id` text NOT NULL,
	`link_id` text NOT NULL,
	`secret_hash` text NOT NULL,
	`property_id` text NOT NULL,
	`booking_id` text NOT NULL,
	`person_id` text NOT NULL,
	`created_at` text NOT NULL,
	`expires_at` text NOT NULL,
	`ended_at` text,
	PRIMARY KEY(`hotel_group_id`, `link_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE UNIQUE INDEX `guest_links_by_secret` ON `guest_links` (`secret_hash`);--> statement-breakpoint
CREATE INDEX `guest_links_by_stay` ON `guest_links` (`hotel_group_id`,`booking_id`,`property_id`);--> statement-breakpoint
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
	`hold_expires_at` text,
	`erased_at` text,
	PRIMARY KEY(`hotel_group_id`, `booking_id`, `property_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `bookings_by_email` ON `bookings` (`hotel_group_id`,`guest_email`,`check_in`);--> statement-breakpoint
CREATE INDEX `bookings_by_arrival` ON `bookings` (`hotel_group_id`,`property_id`,`check_in`);--> statement-breakpoint
CREATE INDEX `bookings_by_hold` ON `bookings` (`hotel_group_id`,`hold_expires_at`) WHERE hold_expires_at IS NOT NULL;--> statement-breakpoint
CREATE INDEX `bookings_by_departure` ON `bookings` (`hotel_group_id`,`property_id`,`check_out`);--> statement-breakpoint
CREATE INDEX `bookings_long_stays` ON `bookings` (`hotel_group_id`,`property_id`,`check_out`) WHERE julianday(check_out) - julianday(check_in) > 14;--> statement-breakpoint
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
	`pay_on_arrival` integer DEFAULT false NOT NULL,
	`point_value_minor` integer DEFAULT 1 NOT NULL,
	`vat_basis_points` integer,
	`journal_cap_minor` integer,
	`settlement_lag_days` integer DEFAULT 3 NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `property_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `allotments` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`date` text NOT NULL,
	`room_type` text NOT NULL,
	`rooms` integer NOT NULL,
	`rate_minor` integer NOT NULL,
	`capacity` integer NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `date`, `room_type`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `coupons` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`code` text NOT NULL,
	`percent` integer,
	`amount_minor` integer,
	`first_date` text,
	`last_date` text,
	`minimum_minor` integer,
	`max_uses` integer,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `code`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `journeys` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`journey_id` text NOT NULL,
	`mode` text NOT NULL,
	`carrier` text,
	`number` text,
	`origin` text NOT NULL,
	`destination` text NOT NULL,
	`date` text NOT NULL,
	`departs` text NOT NULL,
	`arrives` text NOT NULL,
	`arrival_date` text,
	`seats` integer NOT NULL,
	`seat_names` text,
	`price_minor` integer NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `property_id`, `journey_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `journeys_by_date` ON `journeys` (`hotel_group_id`,`date`,`mode`);--> statement-breakpoint
CREATE TABLE `members` (
	`hotel_group_id` text NOT NULL,
	`email` text NOT NULL,
	`name` text,
	`tier` text NOT NULL,
	`points` integer NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `email`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `weather` (
	`hotel_group_id` text NOT NULL,
	`date` text NOT NULL,
	`place` text NOT NULL,
	`summary` text NOT NULL,
	`high_c` integer,
	`low_c` integer,
	`as_of` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `date`, `place`)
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
	`subject` text,
	`fix` text,
	PRIMARY KEY(`hotel_group_id`, `request_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `requests_by_booking` ON `requests` (`hotel_group_id`,`booking_id`,`property_id`);--> statement-breakpoint
CREATE INDEX `requests_by_status` ON `requests` (`hotel_group_id`,`status`,`asked_at`);--> statement-breakpoint
CREATE INDEX `requests_by_time` ON `requests` (`hotel_group_id`,`asked_at`);--> statement-breakpoint
CREATE INDEX `requests_by_subject` ON `requests` (`hotel_group_id`,`property_id`,`subject`) WHERE subject IS NOT NULL;--> statement-breakpoint
CREATE INDEX `requests_by_granter` ON `requests` (`hotel_group_id`,`granted_by`,`granted_on`) WHERE granted_by IS NOT NULL;--> statement-breakpoint
CREATE TABLE `retries` (
	`hotel_group_id` text NOT NULL,
	`call_hash` text NOT NULL,
	`args_hash` text NOT NULL,
	`ref` text NOT NULL,
	`expires_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `call_hash`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `payments` (
	`hotel_group_id` text NOT NULL,
	`booking_id` text NOT NULL,
	`property_id` text NOT NULL,
	`reference` text NOT NULL,
	`amount_minor` integer NOT NULL,
	`recorded_by` text NOT NULL,
	`recorded_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `booking_id`, `property_id`, `reference`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE UNIQUE INDEX `payments_by_reference` ON `payments` (`hotel_group_id`,`property_id`,`reference`);--> statement-breakpoint
CREATE TABLE `reservations` (
	`hotel_group_id` text NOT NULL,
	`booking_id` text NOT NULL,
	`property_id` text NOT NULL,
	`kind` text NOT NULL,
	`item` text NOT NULL,
	`ends_on` text NOT NULL,
	`capacity` integer,
	`price_minor` integer NOT NULL,
	`coupon_code` text,
	`discount_minor` integer NOT NULL,
	`points` integer NOT NULL,
	`points_minor` integer NOT NULL,
	`override_minor` integer,
	`payment_method` text,
	`created_by` text NOT NULL,
	`created_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `booking_id`, `property_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `reservations_by_item` ON `reservations` (`hotel_group_id`,`property_id`,`item`,`ends_on`,`kind`);--> statement-breakpoint
CREATE INDEX `reservations_by_coupon` ON `reservations` (`hotel_group_id`,`property_id`,`coupon_code`) WHERE coupon_code IS NOT NULL;--> statement-breakpoint
CREATE TABLE `travelers` (
	`hotel_group_id` text NOT NULL,
	`booking_id` text NOT NULL,
	`property_id` text NOT NULL,
	`position` integer NOT NULL,
	`name` text NOT NULL,
	`email` text,
	`seat` text,
	PRIMARY KEY(`hotel_group_id`, `booking_id`, `property_id`, `position`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `identities` (
	`hotel_group_id` text NOT NULL,
	`issuer` text NOT NULL,
	`subject` text NOT NULL,
	`person_id` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `issuer`, `subject`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE UNIQUE INDEX `identities_by_person` ON `identities` (`hotel_group_id`,`person_id`,`issuer`);--> statement-breakpoint
CREATE TABLE `identity_providers` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`issuer` text NOT NULL,
	`client_id` text NOT NULL,
	`client_secret` text NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `invitations` (
	`hotel_group_id` text NOT NULL,
	`person_id` text NOT NULL,
	`invitation_id` text NOT NULL,
	`secret_hash` text NOT NULL,
	`by_operator` integer NOT NULL,
	`created_at` text NOT NULL,
	`expires_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `person_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE UNIQUE INDEX `invitations_by_secret` ON `invitations` (`hotel_group_id`,`secret_hash`);--> statement-breakpoint
CREATE TABLE `passkeys` (
	`hotel_group_id` text NOT NULL,
	`passkey_id` text NOT NULL,
	`person_id` text NOT NULL,
	`public_key` text NOT NULL,
	`counter` integer NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `passkey_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE UNIQUE INDEX `passkeys_by_person` ON `passkeys` (`hotel_group_id`,`person_id`);--> statement-breakpoint
CREATE TABLE `sign_in_failures` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`hour` text NOT NULL,
	`count` integer NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `spent_challenges` (
	`hotel_group_id` text NOT NULL,
	`challenge` text NOT NULL,
	`expires_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `challenge`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `sign_ins` (
	`hotel_group_id` text NOT NULL,
	`secret_hash` text NOT NULL,
	`sign_in_id` text NOT NULL,
	`person_id` text NOT NULL,
	`expires_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `secret_hash`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `webhooks` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`url` text NOT NULL,
	`format` text NOT NULL
) WITHOUT ROWID;
