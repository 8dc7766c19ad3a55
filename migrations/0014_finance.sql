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
ALTER TABLE `hotel_groups` ADD `second_approver` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `properties` ADD `vat_basis_points` integer;--> statement-breakpoint
ALTER TABLE `properties` ADD `journal_cap_minor` integer;--> statement-breakpoint
ALTER TABLE `properties` ADD `settlement_lag_days` integer DEFAULT 3 NOT NULL;--> statement-breakpoint
ALTER TABLE `requests` ADD `subject` text;--> statement-breakpoint
ALTER TABLE `requests` ADD `fix` text;--> statement-breakpoint
CREATE INDEX `requests_by_subject` ON `requests` (`hotel_group_id`,`property_id`,`subject`) WHERE subject IS NOT NULL;