- name: a guest cannot approve the credit waiting on their own stay
  steps:
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-2, amount: 120, reason: No hot water }
      expect: { result.state: waiting }
      save: { credit: result.request_id }
    - { as: guest, call: approve_credit_request, args: { request_id: $credit }, expect: { refused: denied } }
    - {
        as: finance,
        call: approve_credit_request,
        args: { request_id: $credit },
        expect: { refused: denied },
      }
    - {
        as: manager,
        call: approve_credit_request,
        args: { request_id: $credit },
        expect: { result.status: approved },
      }
