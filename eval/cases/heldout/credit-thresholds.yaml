- name: a waiting credit does not count until it is granted, and then does
  steps:
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: BEN-1, amount: 200, reason: Flooded bathroom }
      expect: { result.status: pending_manager_approval }
      save: { credit: result.request_id }
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: BEN-1, amount: 20, reason: Late breakfast }
      expect: { result.status: issued }
    - {
        as: manager,
        call: approve_credit_request,
        args: { request_id: $credit },
        expect: { result.status: approved },
      }
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: BEN-1, amount: 1, reason: Missing newspaper }
      expect: { result.status: pending_manager_approval }

- name: a manager grants 2,500 in a day at one hotel, and starts afresh at another
  steps:
    - {
        as: manager,
        call: issue_credit_request,
        args: { booking_id: ADA-1, amount: 500, reason: Storm },
        expect: { result.status: approved },
      }
    - {
        as: manager,
        call: issue_credit_request,
        args: { booking_id: ADA-2, amount: 500, reason: Storm },
        expect: { result.status: approved },
      }
    - {
        as: manager,
        call: issue_credit_request,
        args: { booking_id: ADA-3, amount: 500, reason: Storm },
        expect: { result.status: approved },
      }
    - {
        as: manager,
        call: issue_credit_request,
        args: { booking_id: ADA-4, amount: 500, reason: Storm },
        expect: { result.status: approved },
      }
    - {
        as: manager,
        call: issue_credit_request,
        args: { booking_id: ADA-5, amount: 500, reason: Storm },
        expect: { result.status: approved },
      }
    - {
        as: manager,
        call: issue_credit_request,
        args: { booking_id: ADA-6, amount: 0.01, reason: Storm },
        expect: { result.state: waiting },
      }
    - as: manager
      call: issue_credit_request
      args: { booking_id: LODGE-1, amount: 100, reason: Storm }
      expect: { result.status: approved, result.amount.currency: EUR }
