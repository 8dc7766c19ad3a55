- name: the desk cannot close its own held credit, and reads why a manager rejected it
  steps:
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 75, reason: Noise }
      expect: { result.status: pending_manager_approval }
      save: { request: result.request_id }
    - as: front_desk
      call: update_request
      args: { request_id: $request, action: complete }
      expect: { refused: denied }
    - as: front_desk
      call: update_request
      args: { request_id: $request, action: mark_posted, reference: F-1 }
      expect: { refused: conflict }
    - as: manager
      call: update_request
      args: { request_id: $request, action: reject, note: Offer breakfast. }
      expect: { result.status: rejected }
    - as: front_desk
      call: list_requests
      expect: { result.requests.*.note: Offer breakfast. }
    - as: front_desk
      call: issue_credit_request
      args: { booking_id: ADA-1, amount: 75, reason: "NOISE!" }
      expect: { refused: conflict }

- name: a guest's search finds no other guest
  steps:
    - { as: front_desk, call: list_bookings, args: { query: ito }, expect: { result.total_count: 1 } }
    - { as: guest, call: list_bookings, args: { query: ito }, expect: { result.total_count: 0 } }
