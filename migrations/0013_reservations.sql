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
ALTER TABLE `bookings` ADD `hold_expires_at` text;--> statement-breakpoint
CREATE INDEX `bookings_by_hold` ON `bookings` (`hotel_group_id`,`hold_expires_at`) WHERE hold_expires_at IS NOT NULL;--> statement-breakpoint
ALTER TABLE `properties` ADD `pay_on_arrival` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `properties` ADD `point_value_minor` integer DEFAULT 1 NOT NULL;