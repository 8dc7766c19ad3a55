CREATE TABLE `sign_ins` (
	`hotel_group_id` text NOT NULL,
	`secret_hash` text NOT NULL,
	`sign_in_id` text NOT NULL,
	`person_id` text NOT NULL,
	`expires_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `secret_hash`)
) WITHOUT ROWID;
