- name: a rate-limited credit is not granted
  people: { slow: { role: front_desk, rate_limit: 1 } }
  steps:
    - { as: slow, call: lookup_booking, args: { booking_id: BEN-1 }, expect: { result.total_count: 1 } }
    - as: slow
      call: issue_credit_request
      args: { booking_id: BEN-1, amount: 50, reason: Broken safe }
      expect: { refused: rate_limited }
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: BEN-1, amount: 50, reason: Broken safe }
      expect: { result.status: issued }
