- name: a guest gets ten calls, then the seconds to wait
  steps:
    - {
        as: guest,
        call: lookup_booking,
        args: { booking_id: ADA-1 },
        times: 10,
        expect: { result.total_count: 1 },
      }
    - as: guest
      call: lookup_booking
      args: { booking_id: ADA-1 }
      expect: { refused: rate_limited, text: { contains: second } }

- name: reconnecting does not refill the bucket
  people: { slow: { role: front_desk, rate_limit: 1 } }
  steps:
    - { as: slow, call: lookup_booking, args: { booking_id: ADA-1 }, expect: { result.total_count: 1 } }
    - {
        as: slow,
        reconnect: true,
        call: lookup_booking,
        args: { booking_id: ADA-1 },
        expect: { refused: rate_limited },
      }

- name: listing tools spends nothing
  people: { slow: { role: front_desk, rate_limit: 1 } }
  steps:
    - {
        as: slow,
        call: tools/list,
        reconnect: true,
        times: 3,
        expect: { tools: { contains: lookup_booking } },
      }
    - { as: slow, call: lookup_booking, args: { booking_id: ADA-1 }, expect: { result.total_count: 1 } }

- name: refused calls spend the bucket too
  people: { slow: { role: guest, rate_limit: 1 } }
  steps:
    - { as: slow, call: get_audit_log, expect: { refused: denied } }
    - { as: slow, call: lookup_booking, args: { booking_id: ADA-1 }, expect: { refused: rate_limited } }

- name: a limited key is recorded and slows no other
  people: { slow: { role: front_desk, rate_limit: 1 }, other: { role: front_desk, rate_limit: 1 } }
  steps:
    - { as: slow, call: lookup_booking, args: { booking_id: ADA-1 }, expect: { result.total_count: 1 } }
    - { as: slow, call: lookup_booking, args: { booking_id: ADA-1 }, expect: { refused: rate_limited } }
    - { as: other, call: lookup_booking, args: { booking_id: ADA-1 }, expect: { result.total_count: 1 } }
    - {
        as: auditor,
        call: get_audit_log,
        args: { status: rate_limited },
        expect: { result.records: { length: 1 } },
      }
