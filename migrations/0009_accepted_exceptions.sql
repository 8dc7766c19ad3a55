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
