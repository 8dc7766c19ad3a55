CREATE TABLE `guest_links` (
	`hotel_group_id` text NOT NULL,
	`link_id` text NOT NULL,
	`secret_hash` text NOT NULL,
	`property_id` text NOT NULL,
	`booking_id` text NOT NULL,
	`person_id` text NOT NULL,
	`created_at` text NOT NULL,
	`expires_at` text NOT NULL,
	`ended_at` text,
	PRIMARY KEY(`hotel_group_id`, `link_id`)
) WITHOUT ROWID;
--> statement-breakpoint
CREATE UNIQUE INDEX `guest_links_by_secret` ON `guest_links` (`secret_hash`);--> statement-breakpoint
CREATE INDEX `guest_links_by_stay` ON `guest_links` (`hotel_group_id`,`booking_id`,`property_id`);--> statement-breakpoint
-- Another email may mean another guest.
CREATE TRIGGER bookings_end_guest_links AFTER UPDATE OF guest_email ON bookings
WHEN NEW.guest_email IS NOT OLD.guest_email
BEGIN
  UPDATE guest_links SET ended_at = strftime('%Y-%m-%dT%H:%M:%fZ', 'now')
  WHERE hotel_group_id = OLD.hotel_group_id AND booking_id = OLD.booking_id AND property_id = OLD.property_id
    AND ended_at IS NULL;
END;
--> statement-breakpoint
CREATE TRIGGER guest_links_end_connections AFTER UPDATE OF ended_at ON guest_links
BEGIN
  UPDATE credentials SET revoked_at = NEW.ended_at
  WHERE hotel_group_id = NEW.hotel_group_id AND person_id = NEW.person_id AND revoked_at IS NULL;
END;
