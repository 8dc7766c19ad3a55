- name: a guest sees six fields
  steps:
    - as: guest
      call: lookup_booking
      args: { booking_id: ADA-1 }
      expect:
        result.bookings.*: { keys: [booking_id, property, check_in, check_out, room_type, status] }
        text: { lacks: high floor }

- name: the desk sees nine fields, and only the end of the phone number
  steps:
    - as: front_desk
      call: lookup_booking
      args: { booking_id: ADA-1 }
      expect:
        result.bookings.*:
          keys:
            [
              booking_id,
              property,
              check_in,
              check_out,
              room_type,
              status,
              guest_name,
              guest_email,
              phone_last4,
            ]
        result.bookings.0.phone_last4: "0142"
        text: { lacks: 202 555 }

- name: a manager sees eleven fields
  steps:
    - as: manager
      call: lookup_booking
      args: { booking_id: ADA-1 }
      expect:
        result.bookings.*:
          keys:
            [
              booking_id,
              property,
              check_in,
              check_out,
              room_type,
              status,
              guest_name,
              guest_email,
              phone,
              rate,
              notes,
            ]
        result.bookings.0.rate.amount: "300.00"
        result.bookings.0.notes: Prefers a high floor.

- name: a search by email gives a guest the same view
  steps:
    - as: guest
      call: lookup_booking
      args: { guest_email: ada@example.com }
      expect:
        result.bookings: { length: 6 }
        result.bookings.*: { keys: [booking_id, property, check_in, check_out, room_type, status] }

- name: an unknown value is null, not left out
  steps:
    - {
        as: manager,
        call: lookup_booking,
        args: { booking_id: UNPRICED-1 },
        expect: { result.bookings.0.rate: null },
      }

- name: the audit log holds none of a caller's words
  steps:
    - as: guest
      call: create_booking_request
      args: { booking_id: ADA-1, kind: other, details: I am allergic to walnuts }
      expect: { result.status: PENDING }
    - as: auditor
      call: get_audit_log
      expect:
        text: { contains: create_booking_request }
        result: { lacks: ada@example.com }
        result.records: { lacks: walnuts }
