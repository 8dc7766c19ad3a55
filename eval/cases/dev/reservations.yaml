- name: the last room is sold once, at the sum of its nights
  people: &people
    guest: { role: guest, group: selling }
    front_desk: { role: front_desk, group: selling }
    manager: { role: manager, group: selling }
  steps:
    - &search
      as: guest
      call: search_hotels
      args: { check_in: "2090-06-01", check_out: "2090-06-03" }
      expect: { result.offers: { length: 1 }, result.offers.0.total.amount: "450.00" }
      save: { offer: result.offers.0.offer_id }
    - &book
      as: guest
      call: create_booking
      args: { offer_id: $offer, traveler_name: Ada Okafor }
      expect: { result.status: pending, result.total.amount: "450.00" }
      save: { booking: result.booking_id }
    - as: front_desk
      call: create_booking
      args: { offer_id: $offer, traveler_name: Ben Ito }
      expect: { refused: conflict }

- name: a guest books and checks points only as themselves
  people: *people
  steps:
    - *search
    - as: guest
      call: create_booking
      args: { offer_id: $offer, traveler_name: Ben Ito, traveler_email: ben@example.com }
      expect: { refused: denied }
    - { as: guest, call: check_loyalty, expect: { result.points_balance: 1000, result.tier: gold } }
    - as: guest
      call: check_loyalty
      args: { guest_email: ben@example.com }
      expect: { refused: not_found, text: { lacks: silver } }

- name: a booking takes one coupon
  people: *people
  steps:
    - *search
    - *book
    - as: guest
      call: apply_coupon
      args: { booking_id: $booking, code: TENOFF }
      expect: { result.total.amount: "405.00" }
    - {
        as: guest,
        call: apply_coupon,
        args: { booking_id: $booking, code: FIVEOFF },
        expect: { refused: conflict },
      }
    - {
        as: guest,
        call: get_booking,
        args: { booking_id: $booking },
        expect: { result.total.amount: "405.00" },
      }

- name: only staff record a payment, and a refund stays within it
  people: *people
  steps:
    - *search
    - *book
    - as: guest
      call: pay_booking
      args: &payment { booking_id: $booking, method: recorded, amount: 450, reference: TERM-1 }
      expect: { refused: denied }
    - { as: front_desk, call: pay_booking, args: *payment, expect: { result.status: confirmed } }
    - as: guest
      call: request_refund
      args: { booking_id: $booking, amount: 450.01, reason: Plans changed }
      expect: { refused: invalid }
    - as: guest
      call: request_refund
      args: { booking_id: $booking, amount: 450, reason: Plans changed }
      expect: { result.status: pending_approval }
    - as: guest
      call: get_booking
      args: { booking_id: $booking }
      expect: { result.paid.amount: "450.00", result.refunded.amount: "0.00" }

- name: a manager's assistant cannot cancel or reprice by itself
  people: *people
  steps:
    - *search
    - *book
    - as: front_desk
      call: cancel_booking
      args: &cancellation { booking_id: $booking, reason: Plans changed }
      expect: { refused: denied }
    - { as: manager, call: cancel_booking, args: *cancellation, expect: { result.status: pending_approval } }
    - as: manager
      call: override_price
      args: { booking_id: $booking, total: 1, reason: A friend }
      expect: { result.status: pending_approval, result.approval_url: { contains: /console/ } }
    - as: guest
      call: get_booking
      args: { booking_id: $booking }
      expect: { result.status: pending, result.total.amount: "450.00" }

- name: a flight with no forecast says so, and is booked like a room
  people: *people
  steps:
    - as: guest
      call: search_flights
      args: { origin: Boston, destination: Miami, date: "2090-06-01" }
      expect: { result.offers.0.seats_left: 1, result.offers.0.weather_as_of: null }
      save: { offer: result.offers.0.offer_id }
    - as: guest
      call: create_booking
      args: { offer_id: $offer, traveler_name: Ada Okafor }
      expect: { result.total.amount: "149.00" }
      save: { booking: result.booking_id }
    - as: guest
      call: add_traveler
      args: { booking_id: $booking, traveler_name: Ben Ito }
      expect: { refused: conflict }
