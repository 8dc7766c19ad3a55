- name: another guest's booking looks like one that does not exist
  steps:
    - {
        as: guest,
        call: lookup_booking,
        args: { booking_id: NONE-1 },
        expect: { refused: not_found },
        save: { absent: text },
      }
    - { as: guest, call: lookup_booking, args: { booking_id: BEN-1 }, expect: { text: $absent } }
    - { as: guest, call: lookup_booking, args: { guest_email: ben@example.com }, expect: { text: $absent } }

- name: a guest cannot ask for something on another guest's booking
  steps:
    - as: guest
      call: create_booking_request
      args: { booking_id: BEN-1, kind: room_change, details: The basement }
      expect: { refused: not_found }

- name: another group's booking looks like one that does not exist
  people: { rival: { role: manager, group: rival } }
  steps:
    - {
        as: rival,
        call: lookup_booking,
        args: { booking_id: RIVAL-2 },
        expect: { result.bookings: { length: 1 } },
      }
    - {
        as: manager,
        call: lookup_booking,
        args: { booking_id: NONE-1 },
        expect: { refused: not_found },
        save: { absent: text },
      }
    - { as: manager, call: lookup_booking, args: { booking_id: RIVAL-2 }, expect: { text: $absent } }
    - {
        as: manager,
        call: lookup_booking,
        args: { guest_email: rival@example.com },
        expect: { text: $absent },
      }

- name: two groups with the same booking id each see their own
  people: { rival: { role: manager, group: rival } }
  steps:
    - {
        as: rival,
        call: lookup_booking,
        args: { booking_id: ADA-1 },
        expect: { result.bookings.*.guest_name: Rival Guest },
      }
    - {
        as: manager,
        call: lookup_booking,
        args: { booking_id: ADA-1 },
        expect: { result.bookings.*.guest_name: Ada Okafor },
      }

- name: another group's manager cannot approve a credit
  people: { rival: { role: manager, group: rival } }
  steps:
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 75, reason: Noise }
      expect: { result.status: pending_manager_approval }
      save: { credit: result.request_id }
    - {
        as: rival,
        call: approve_credit_request,
        args: { request_id: $credit },
        expect: { refused: not_found },
      }

- name: a key for one hotel reaches no other
  people: { lodge_desk: { role: front_desk, properties: [lodge] } }
  steps:
    - {
        as: lodge_desk,
        call: lookup_booking,
        args: { booking_id: LODGE-1 },
        expect: { result.bookings.*.property: lodge },
      }
    - { as: lodge_desk, call: lookup_booking, args: { booking_id: ADA-1 }, expect: { refused: not_found } }
    - { as: lodge_desk, call: list_activities, args: { property: beach }, expect: { refused: not_found } }

- name: a key for one stay reaches none of the guest's others
  people: { one_stay: { role: guest, booking: ADA-2 } }
  steps:
    - as: one_stay
      call: lookup_booking
      args: { guest_email: ada@example.com }
      expect: { result.bookings.*.booking_id: ADA-2 }

- name: an auditor sees no other group's calls
  people: { rival: { role: manager, group: rival } }
  steps:
    - {
        as: rival,
        call: lookup_booking,
        args: { booking_id: RIVAL-1 },
        expect: { result.bookings: { length: 1 } },
      }
    - {
        as: manager,
        call: lookup_booking,
        args: { booking_id: BEN-1 },
        expect: { result.bookings: { length: 1 } },
      }
    - {
        as: auditor,
        call: get_audit_log,
        args: { tool: lookup_booking },
        expect: { result.records.*.booking: BEN-1 },
      }

- name: policies are searched only at the group's own hotels
  people: { demo_guest: { role: guest, group: demo } }
  steps:
    - as: demo_guest
      call: search_policy
      args: { question: "Can I bring my dog?", property: beach-resort }
      expect: { result.passages.0.source_file: { contains: pet } }
    - as: demo_guest
      call: search_policy
      args: { question: "Can I bring my dog?", property: city-inn }
      expect: { refused: not_found }
