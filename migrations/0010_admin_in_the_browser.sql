CREATE TABLE `provider_drafts` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`draft_id` text NOT NULL,
	`issuer` text NOT NULL,
	`client_id` text NOT NULL,
	`client_secret` text NOT NULL,
	`trial` text
) WITHOUT ROWID;
--> statement-breakpoint
ALTER TABLE `invitations` ADD `account_email` text;
--> statement-breakpoint
ALTER TABLE `invitations` ADD `role` text;--> statement-breakpoint
ALTER TABLE `invitations` ADD `properties` text;
--> statement-breakpoint
ALTER TABLE `webhooks` ADD `last_delivered_at` text;--> statement-breakpoint
ALTER TABLE `webhooks` ADD `last_test` text;
