CREATE TABLE `card_refunds` (
	`hotel_group_id` text NOT NULL,
	`request_id` text NOT NULL,
	`checkout_id` text NOT NULL,
	`amount_minor` integer NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `request_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `card_refunds_by_checkout` ON `card_refunds` (`hotel_group_id`,`checkout_id`);--> statement-breakpoint
CREATE TABLE `checkouts` (
	`hotel_group_id` text NOT NULL,
	`booking_id` text NOT NULL,
	`property_id` text NOT NULL,
	`checkout_id` text NOT NULL,
	`amount_minor` integer NOT NULL,
	`status` text NOT NULL,
	`expires_at` text NOT NULL,
	`session_id` text,
	`url` text,
	`payment_intent` text,
	`queried_at` text,
	`disputed_at` text,
	PRIMARY KEY(`hotel_group_id`, `checkout_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `checkouts_by_booking` ON `checkouts` (`hotel_group_id`,`booking_id`,`property_id`);--> statement-breakpoint
CREATE INDEX `checkouts_open` ON `checkouts` (`hotel_group_id`,`property_id`) WHERE status = 'open';--> statement-breakpoint
CREATE INDEX `checkouts_by_payment` ON `checkouts` (`hotel_group_id`,`payment_intent`) WHERE payment_intent IS NOT NULL;--> statement-breakpoint
CREATE TABLE `payment_accounts` (
	`hotel_group_id` text NOT NULL,
	`property_id` text NOT NULL,
	`credentials` text NOT NULL,
	`base_url` text,
	`is_live` integer NOT NULL,
	`connected_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `property_id`)
) WITHOUT ROWID;
--> statement-breakpoint
ALTER TABLE `properties` ADD `pays_by_link` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `allotments` ADD `refundable` integer;--> statement-breakpoint
ALTER TABLE `allotments` ADD `free_cancellation_days` integer;--> statement-breakpoint
ALTER TABLE `reservations` ADD `refundable` integer;--> statement-breakpoint
ALTER TABLE `reservations` ADD `free_until` text;--> statement-breakpoint
ALTER TABLE `reservations` ADD `started_paying_at` text;--> statement-breakpoint
ALTER TABLE `reservations` ADD `pms_booking_id` text;--> statement-breakpoint
CREATE INDEX `reservations_by_pms_id` ON `reservations` (`hotel_group_id`,`property_id`,`pms_booking_id`) WHERE pms_booking_id IS NOT NULL;