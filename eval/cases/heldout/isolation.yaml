- name: the same person's credit in another group spends none of this group's limit
  people:
    here: { role: front_desk, email: moonlighter@example.com }
    there: { role: front_desk, email: moonlighter@example.com, group: rival }
  steps:
    - as: there
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 50, reason: Lift broken, idempotency_key: shared-key-1 }
      expect: { result.status: issued }
    - as: here
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 45, reason: Lift broken, idempotency_key: shared-key-1 }
      expect: { result.status: issued, result.amount.amount: "45.00" }
