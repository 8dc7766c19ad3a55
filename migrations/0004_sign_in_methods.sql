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
