- name: no argument confirms a credit, and two amounts are one too many
  steps:
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 300, reason: Wedding noise, confirm: true }
      expect: { refused: invalid, text: { contains: confirm } }
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 10, amount_usd: 300, reason: Wedding noise }
      expect: { refused: invalid }
