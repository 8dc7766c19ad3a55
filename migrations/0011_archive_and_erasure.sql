CREATE TABLE `archived_subjects` (
	`hotel_group_id` text NOT NULL,
	`subject` text NOT NULL,
	`last_sign_in_at` text,
	PRIMARY KEY(`hotel_group_id`, `subject`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `archived_tallies` (
	`hotel_group_id` text NOT NULL,
	`at` text NOT NULL,
	`property` text NOT NULL,
	`denials` integer NOT NULL,
	`removals` integer NOT NULL,
	`guarded_replies` integer NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `at`, `property`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `audit_segment_terms` (
	`hotel_group_id` text NOT NULL,
	`last_seq` integer NOT NULL,
	`fingerprints` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `last_seq`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `audit_segments` (
	`hotel_group_id` text NOT NULL,
	`last_seq` integer NOT NULL,
	`first_seq` integer NOT NULL,
	`last_hash` text NOT NULL,
	`sha256` text NOT NULL,
	`bytes` integer NOT NULL,
	`earliest_at` text NOT NULL,
	`latest_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `last_seq`)
) WITHOUT ROWID;
--> statement-breakpoint
-- A segment follows the one before, ends at a checkpoint of the chain, and leaves the head in the database.
CREATE TRIGGER audit_segments_follow BEFORE INSERT ON audit_segments
WHEN NEW.first_seq IS NOT 1 + coalesce((SELECT max(last_seq) FROM audit_segments WHERE hotel_group_id = NEW.hotel_group_id), 0)
  OR NEW.last_seq < NEW.first_seq
  OR NEW.last_hash IS NOT (SELECT head_hash FROM checkpoints WHERE hotel_group_id = NEW.hotel_group_id AND size = NEW.last_seq)
  OR NEW.last_hash IS NOT (SELECT prev_hash FROM audit_log WHERE hotel_group_id = NEW.hotel_group_id AND seq = NEW.last_seq + 1)
BEGIN
  SELECT RAISE(ABORT, 'a segment must follow the last one and end at a checkpoint');
END;
--> statement-breakpoint
CREATE TRIGGER audit_segments_refuse_update BEFORE UPDATE ON audit_segments
BEGIN
  SELECT RAISE(ABORT, 'the audit log is append-only');
END;
--> statement-breakpoint
CREATE TRIGGER audit_segments_refuse_delete BEFORE DELETE ON audit_segments
BEGIN
  SELECT RAISE(ABORT, 'the audit log is append-only');
END;
--> statement-breakpoint
-- The new rule comes before the old one goes, so that the log is never without one.
CREATE TRIGGER audit_log_keeps_unarchived BEFORE DELETE ON audit_log
WHEN OLD.seq > coalesce((SELECT max(last_seq) FROM audit_segments WHERE hotel_group_id = OLD.hotel_group_id), 0)
BEGIN
  SELECT RAISE(ABORT, 'the audit log is append-only');
END;
--> statement-breakpoint
DROP TRIGGER audit_log_refuses_delete;
--> statement-breakpoint
CREATE TABLE `audit_streams` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`url` text NOT NULL,
	`authorization` text,
	`sent_seq` integer NOT NULL,
	`sent_hash` text NOT NULL,
	`sent_at` text,
	`failure` text
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `erasure_marks` (
	`hotel_group_id` text NOT NULL,
	`mark` text NOT NULL,
	`erasure` integer NOT NULL,
	`clue` text,
	`last_date` text,
	PRIMARY KEY(`hotel_group_id`, `mark`, `erasure`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE INDEX `erasure_marks_in_order` ON `erasure_marks` (`hotel_group_id`,`erasure`);--> statement-breakpoint
CREATE TABLE `conversations` (
	`hotel_group_id` text NOT NULL,
	`conversation_id` text NOT NULL,
	`is_erased` integer NOT NULL,
	`expires_at` text NOT NULL,
	PRIMARY KEY(`hotel_group_id`, `conversation_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE TABLE `retention` (
	`hotel_group_id` text PRIMARY KEY NOT NULL,
	`days` integer NOT NULL
) WITHOUT ROWID;
--> statement-breakpoint
ALTER TABLE `hotel_groups` ADD `public_visitor_share` integer DEFAULT 20 NOT NULL;
