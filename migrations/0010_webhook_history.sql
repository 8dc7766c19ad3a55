ALTER TABLE `webhooks` ADD `last_delivered_at` text;--> statement-breakpoint
ALTER TABLE `webhooks` ADD `last_test` text;