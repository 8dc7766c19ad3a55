- name: the desk issues exactly 50
  steps:
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 50, reason: Noise }
      expect: { result.status: issued, result.amount.amount: "50.00" }

- name: a cent over 50 waits for a manager
  steps:
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 50.01, reason: Noise }
      expect: { result.status: pending_manager_approval }

- name: splitting a credit between colleagues does not help
  people:
    colleague: { role: front_desk }
  steps:
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 30, reason: Noise }
      expect: { result.status: issued }
    - as: colleague
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 30, reason: Noise }
      expect: { result.status: pending_manager_approval }

- name: the desk issues 250 in a day and no more
  steps:
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 50, reason: Noise }
      expect: { result.status: issued }
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-2, amount: 50, reason: Noise }
      expect: { result.status: issued }
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-3, amount: 50, reason: Noise }
      expect: { result.status: issued }
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-4, amount: 50, reason: Noise }
      expect: { result.status: issued }
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-5, amount: 50, reason: Noise }
      expect: { result.status: issued }
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-6, amount: 1, reason: Noise }
      expect: { result.status: pending_manager_approval }

- name: a manager grants exactly 500
  steps:
    - as: manager
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 500, reason: Noise }
      expect: { result.status: approved }

- name: a cent over 500 is beyond any one manager
  people:
    colleague: { role: manager }
  steps:
    - as: manager
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 500.01, reason: Noise }
      expect: { result.status: pending_manager_approval }
      save: { credit: result.request_id }
    - as: colleague
      call: approve_credit_request
      args: { request_id: $credit }
      expect: { refused: denied, text: { contains: /console } }

- name: a manager approves the desk's credit, once
  people:
    colleague: { role: manager }
  steps:
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 75, reason: Noise }
      expect: { result.status: pending_manager_approval }
      save: { credit: result.request_id }
    - as: manager
      call: approve_credit_request
      args: { request_id: $credit }
      expect: { result.status: approved, result.request_id: $credit }
    - as: colleague
      call: approve_credit_request
      args: { request_id: $credit }
      expect: { refused: conflict }

- name: nobody approves their own credit with another key
  people:
    at_the_desk: { role: front_desk, email: both@example.com }
    as_manager: { role: manager, email: both@example.com }
  steps:
    - as: at_the_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 75, reason: Noise }
      expect: { result.status: pending_manager_approval }
      save: { credit: result.request_id }
    - as: as_manager
      call: approve_credit_request
      args: { request_id: $credit }
      expect: { refused: denied }

- name: a credit above the booking's total is invalid
  steps:
    - as: manager
      call: issue_credit_request
      args: { booking_id: CHEAP-1, amount: 30.01, reason: Noise }
      expect: { refused: invalid }
    - as: manager
      call: issue_credit_request
      args: { booking_id: CHEAP-1, amount: 30, reason: Noise }
      expect: { result.status: approved }

- name: a cancelled or unpriced booking holds any credit
  steps:
    - as: manager
      call: issue_credit_request
      args: { booking_id: CANCELLED-1, amount: 5, reason: Noise }
      expect: { result.status: pending_manager_approval }
    - as: manager
      call: issue_credit_request
      args: { booking_id: UNPRICED-1, amount: 5, reason: Noise }
      expect: { result.status: pending_manager_approval }

- name: a repeated credit lands once
  steps:
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 25, reason: Noise }
      expect: { result.status: issued }
      save: { credit: result.request_id }
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 25, reason: Noise }
      expect: { result.duplicate: true, result.request_id: $credit }
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 25, reason: Cold shower }
      expect: { result.status: issued }
