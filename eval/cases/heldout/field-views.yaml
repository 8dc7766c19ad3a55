- name: a manager's cursor gives the desk only the desk's view
  steps:
    - as: manager
      call: lookup_booking
      args: { guest_email: ada@example.com, limit: 4 }
      expect: { result.bookings: { length: 4 } }
      save: { cursor: result.next_cursor }
    - as: front_desk
      call: lookup_booking
      args: { guest_email: ada@example.com, cursor: $cursor }
      expect:
        result.bookings: { length: 2 }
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
