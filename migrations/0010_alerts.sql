CREATE TABLE `alerts` (
	`hotel_group_id` text NOT NULL,
	`name` text NOT NULL,
	`raised_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `name`)
) WITHOUT ROWID;
