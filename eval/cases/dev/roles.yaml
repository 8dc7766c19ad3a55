- name: a guest lists four core tools
  people: { guest: { role: guest, toolsets: [core] } }
  steps:
    - as: guest
      call: tools/list
      expect:
        tools: { members: [search_policy, lookup_booking, list_activities, create_booking_request] }

- name: the desk lists five core tools
  people: { front_desk: { role: front_desk, toolsets: [core] } }
  steps:
    - as: front_desk
      call: tools/list
      expect:
        tools:
          members:
            [search_policy, lookup_booking, list_activities, create_booking_request, issue_credit_request]

- name: a manager lists six core tools
  people: { manager: { role: manager, toolsets: [core] } }
  steps:
    - as: manager
      call: tools/list
      expect:
        tools:
          members:
            [
              search_policy,
              lookup_booking,
              list_activities,
              create_booking_request,
              issue_credit_request,
              approve_credit_request,
            ]

- name: an auditor lists only the log
  people: { auditor: { role: auditor, toolsets: [core] } }
  steps:
    - { as: auditor, call: tools/list, expect: { tools: { members: [get_audit_log] } } }

- name: a guest cannot issue a credit, and the attempt is recorded
  steps:
    - as: guest
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 10, reason: Noise }
      expect: { refused: denied }
    - as: auditor
      call: get_audit_log
      args: { tool: issue_credit_request }
      expect:
        result.records: { length: 1 }
        result.records.0.role: guest
        result.records.0.status: denied
        result.chain_intact: true

- name: the desk cannot approve a colleague's credit
  people: { colleague: { role: front_desk } }
  steps:
    - as: colleague
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 75, reason: Noise }
      expect: { result.status: pending_manager_approval }
      save: { credit: result.request_id }
    - {
        as: front_desk,
        call: approve_credit_request,
        args: { request_id: $credit },
        expect: { refused: denied },
      }

- name: a manager cannot read the audit log
  steps:
    - { as: manager, call: get_audit_log, expect: { refused: denied } }

- name: an auditor and finance cannot look up a booking
  steps:
    - { as: auditor, call: lookup_booking, args: { booking_id: ADA-1 }, expect: { refused: denied } }
    - { as: finance, call: lookup_booking, args: { booking_id: ADA-1 }, expect: { refused: denied } }

- name: a read-only key reads and cannot write
  people: { reader: { role: manager, read_only: true } }
  steps:
    - {
        as: reader,
        call: lookup_booking,
        args: { booking_id: ADA-1 },
        expect: { result.bookings: { length: 1 } },
      }
    - as: reader
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 10, reason: Noise }
      expect: { refused: denied }

- name: a guest's request waits for staff
  steps:
    - as: guest
      call: create_booking_request
      args: { booking_id: ADA-1, kind: late_checkout, details: Until 14:00 }
      expect: { result.status: PENDING }
