CREATE TABLE `import_mappings` (
	`hotel_group_id` text NOT NULL,
	`kind` text NOT NULL,
	`hotel` text NOT NULL,
	`header_sha256` text NOT NULL,
	`mapping` text NOT NULL,
	`saved_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `kind`, `hotel`, `header_sha256`)
) WITHOUT ROWID;
