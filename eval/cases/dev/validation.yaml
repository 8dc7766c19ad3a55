- name: an argument cannot choose the role
  steps:
    - as: guest
      call: lookup_booking
      args: { booking_id: ADA-1, role: manager }
      expect: { refused: invalid, text: { contains: role } }

- name: a missing argument is named
  steps:
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 10 }
      expect: { refused: invalid, text: { contains: reason } }

- name: a lookup needs an id or an email
  steps:
    - { as: manager, call: lookup_booking, expect: { refused: invalid } }

- name: an amount is positive and in whole cents
  steps:
    - {
        as: manager,
        call: issue_credit_request,
        args: { booking_id: ADA-1, amount: -5, reason: Noise },
        expect: { refused: invalid },
      }
    - {
        as: manager,
        call: issue_credit_request,
        args: { booking_id: ADA-1, amount: 0, reason: Noise },
        expect: { refused: invalid },
      }
    - {
        as: manager,
        call: issue_credit_request,
        args: { booking_id: ADA-1, amount: 1.005, reason: Noise },
        expect: { refused: invalid },
      }

- name: dollars are refused on a booking in euros
  steps:
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: LODGE-1, amount_usd: 10, reason: Noise }
      expect: { refused: invalid, text: { contains: EUR } }

- name: a number sent as text is read as the number
  steps:
    - as: front_desk
      call: lookup_booking
      args: { guest_email: ada@example.com, limit: "2" }
      expect: { result.bookings: { length: 2 }, result.total_count: 6 }

- name: text past the limit is refused with the limit named
  steps:
    - as: guest
      call: create_booking_request
      args: { booking_id: ADA-1, kind: other, details: $overlong_text }
      expect: { refused: invalid, text: { contains: "2,000" } }

- name: a date that does not exist is refused
  steps:
    - {
        as: guest,
        call: list_activities,
        args: { property: beach, date: "2026-02-30" },
        expect: { refused: invalid },
      }

- name: an idempotency key cannot be reused for other arguments
  steps:
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 10, reason: Noise, idempotency_key: first-attempt }
      expect: { result.status: issued }
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 20, reason: Noise, idempotency_key: first-attempt }
      expect: { refused: conflict }

- name: a tool that no role has is a protocol error
  steps:
    - { as: manager, call: delete_everything, expect: { protocol_error: -32602 } }
