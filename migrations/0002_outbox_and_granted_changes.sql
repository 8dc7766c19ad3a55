CREATE TABLE `effects` (
	`hotel_group_id` text NOT NULL,
	`effect_id` text NOT NULL,
	`kind` text NOT NULL,
	`lane` text NOT NULL,
	`payload` text NOT NULL,
	`queued_at` text NOT NULL,
	`failure` text,
	PRIMARY KEY(`hotel_group_id`, `effect_id`)
) WITHOUT ROWID;
--> statement-breakpoint
ALTER TABLE `requests` ADD `marks` text;--> statement-breakpoint
ALTER TABLE `requests` ADD `agreed_at` text;--> statement-breakpoint
ALTER TABLE `requests` ADD `follows` text;--> statement-breakpoint
ALTER TABLE `requests` ADD `is_ahead_of_pms` integer;--> statement-breakpoint
CREATE INDEX `requests_changing_bookings` ON `requests` (`hotel_group_id`,`booking_id`,`property_id`) WHERE kind IN ('cancellation', 'price_override');--> statement-breakpoint
CREATE INDEX `requests_by_reference` ON `requests` (`hotel_group_id`,`property_id`,`reference`) WHERE reference IS NOT NULL;--> statement-breakpoint
-- What lies over a booking from the PMS. It is worked out on reading, so it also holds for older rows and backups.
CREATE VIEW booking_changes AS
SELECT hotel_group_id, booking_id, property_id, kind, amount_minor, granted_at,
  status = 'approved' OR is_ahead_of_pms IS TRUE AS holds
FROM requests INDEXED BY requests_changing_bookings
WHERE kind IN ('cancellation', 'price_override') AND +status IN ('approved', 'posted');
--> statement-breakpoint
-- The PMS owns the booking. Once a change has been posted there, what it says next is the truth.
CREATE TRIGGER bookings_overtake_changes AFTER UPDATE OF status, total_minor ON bookings
WHEN NEW.status IS NOT OLD.status OR NEW.total_minor IS NOT OLD.total_minor
BEGIN
  UPDATE requests SET is_ahead_of_pms = 0
  WHERE hotel_group_id = NEW.hotel_group_id AND request_id IN (
    SELECT request_id FROM requests INDEXED BY requests_changing_bookings
    WHERE hotel_group_id = NEW.hotel_group_id AND booking_id = NEW.booking_id AND property_id = NEW.property_id
      AND kind IN ('cancellation', 'price_override') AND is_ahead_of_pms
      AND iif(kind = 'cancellation', NEW.status IS NOT OLD.status, NEW.total_minor IS NOT OLD.total_minor));
END;
