ALTER TABLE `bookings` ADD `rate_plan` text;--> statement-breakpoint
ALTER TABLE `bookings` ADD `arrival_time` text;--> statement-breakpoint
ALTER TABLE `bookings` ADD `vip` integer;--> statement-breakpoint
ALTER TABLE `bookings` ADD `balance_minor` integer;--> statement-breakpoint
ALTER TABLE `bookings` ADD `staff_notes` text;--> statement-breakpoint
CREATE INDEX `bookings_by_number` ON `bookings` (`hotel_group_id`,substr(booking_id, length(rtrim(booking_id, '0123456789')) + 1));--> statement-breakpoint
CREATE INDEX `bookings_by_reference_number` ON `bookings` (`hotel_group_id`,substr(reference, length(rtrim(reference, '0123456789')) + 1)) WHERE reference IS NOT NULL;--> statement-breakpoint
CREATE INDEX `bookings_by_phone` ON `bookings` (`hotel_group_id`,substr(replace(replace(replace(replace(replace(replace(replace(replace(replace(phone, ' ', ''), '-', ''), '.', ''), '/', ''), '(', ''), ')', ''), '#', ''), '_', ''), '+', ''), -7)) WHERE phone IS NOT NULL;--> statement-breakpoint
ALTER TABLE `properties` ADD `address` text;--> statement-breakpoint
ALTER TABLE `properties` ADD `phone` text;--> statement-breakpoint
ALTER TABLE `properties` ADD `email` text;--> statement-breakpoint
ALTER TABLE `properties` ADD `booking_url` text;--> statement-breakpoint
ALTER TABLE `properties` ADD `desk_sees_notes` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `properties` ADD `fee_limit_minor` integer;--> statement-breakpoint
ALTER TABLE `requests` ADD `particulars` text;