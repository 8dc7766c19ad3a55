CREATE TRIGGER audit_log_refuses_update BEFORE UPDATE ON audit_log
BEGIN
  SELECT RAISE(ABORT, 'the audit log is append-only');
END;
--> statement-breakpoint
CREATE TRIGGER audit_log_refuses_delete BEFORE DELETE ON audit_log
BEGIN
  SELECT RAISE(ABORT, 'the audit log is append-only');
END;
--> statement-breakpoint
-- INSERT OR REPLACE fires neither trigger above, so an insert must be the next link of its chain.
CREATE TRIGGER audit_log_follows_head BEFORE INSERT ON audit_log
WHEN NEW.seq IS NOT 1 + coalesce((SELECT max(seq) FROM audit_log WHERE hotel_group_id = NEW.hotel_group_id), 0)
  OR NEW.prev_hash IS NOT coalesce(
    (SELECT hash FROM audit_log WHERE hotel_group_id = NEW.hotel_group_id AND seq = NEW.seq - 1),
    '0000000000000000000000000000000000000000000000000000000000000000')
BEGIN
  SELECT RAISE(ABORT, 'audit record does not follow the head');
END;
--> statement-breakpoint
-- D1 has no interactive transactions. Inserting a false condition here rolls the whole batch back.
CREATE VIEW preconditions (item, holds) AS SELECT NULL, NULL WHERE 0;
--> statement-breakpoint
CREATE TRIGGER preconditions_hold INSTEAD OF INSERT ON preconditions
WHEN NEW.holds IS NOT TRUE
BEGIN
  SELECT RAISE(ABORT, 'precondition failed for item ' || CAST(NEW.item AS INTEGER));
END;
--> statement-breakpoint
CREATE TRIGGER bookings_add_terms AFTER INSERT ON bookings
BEGIN
  INSERT INTO booking_terms (hotel_group_id, term, property_id, booking_id)
  SELECT DISTINCT NEW.hotel_group_id, value, NEW.property_id, NEW.booking_id FROM json_each(NEW.search_terms);
END;
--> statement-breakpoint
CREATE TRIGGER bookings_change_terms AFTER UPDATE OF search_terms ON bookings
WHEN NEW.search_terms IS NOT OLD.search_terms
BEGIN
  DELETE FROM booking_terms
  WHERE hotel_group_id = OLD.hotel_group_id AND property_id = OLD.property_id AND booking_id = OLD.booking_id
    AND term IN (SELECT value FROM json_each(OLD.search_terms));
  INSERT INTO booking_terms (hotel_group_id, term, property_id, booking_id)
  SELECT DISTINCT NEW.hotel_group_id, value, NEW.property_id, NEW.booking_id FROM json_each(NEW.search_terms);
END;
--> statement-breakpoint
CREATE TRIGGER bookings_drop_terms AFTER DELETE ON bookings
BEGIN
  DELETE FROM booking_terms
  WHERE hotel_group_id = OLD.hotel_group_id AND property_id = OLD.property_id AND booking_id = OLD.booking_id
    AND term IN (SELECT value FROM json_each(OLD.search_terms));
END;
--> statement-breakpoint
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
