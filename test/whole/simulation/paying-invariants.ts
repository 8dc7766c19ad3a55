// What must hold at the end of the simulation of payments. `fake` is Stripe, `stays` are the guests' own notes,
// `log` is the audit log, and the rest are tables.
import { expect } from "vitest";

const sumOf = (items, field) => items.reduce((sum, item) => sum + item[field], 0);
const paidAt = ({ sessions }) => sessions.filter(({ payment_status }) => payment_status === "paid");
const on = (booking, rows) => rows.filter(({ booking_id }) => booking_id === booking.booking_id);
const isByCard = ({ reference }) => reference.startsWith("pi_");

export const PAYING_INVARIANTS = {
  "every cent that Stripe took is a payment on its booking, or went back"({ fake, stays, payments }) {
    const kept = paidAt(fake).flatMap((session) => {
      const { payment_intent: reference, amount_total: amount_minor } = session;
      const { booking_id } = stays.find(({ sessions }) => sessions.has(session));
      if (payments.some((payment) => payment.reference === reference))
        return [`${booking_id} ${reference} ${amount_minor}`];
      const refunds = fake.refunds.filter(({ payment_intent }) => payment_intent === reference);
      expect(refunds, booking_id).toMatchObject([{ amount: amount_minor, status: "succeeded" }]);
      return [];
    });
    const recorded = payments
      .filter(isByCard)
      .map((row) => `${row.booking_id} ${row.reference} ${row.amount_minor}`);
    expect(recorded.sort()).toEqual(kept.sort());
  },

  "each approved refund of a card payment is at Stripe once, and no other is"({
    fake,
    stays,
    requests,
    payments,
  }) {
    const isDue = (request) =>
      request.kind === "payment_return" ||
      (request.kind === "refund" && request.granted_by !== null && on(request, payments).some(isByCard));
    const due = requests
      .filter(isDue)
      .map((row) => `${row.booking_id} ${row.reference} ${row.amount_minor} ${row.status}`);
    const made = fake.refunds.map(({ id, amount, payment_intent }) => {
      const session = fake.sessions.find((any) => any.payment_intent === payment_intent);
      return `${stays.find(({ sessions }) => sessions.has(session)).booking_id} ${id} ${amount} posted`;
    });
    expect(made.sort()).toEqual(due.sort());
  },

  "a payment that went back unasked is not on a booking too"({ fake, requests, payments }) {
    const returns = requests
      .filter(({ kind }) => kind === "payment_return")
      .map(({ reference }) => reference);
    const returned = fake.refunds
      .filter(({ id }) => returns.includes(id))
      .map((refund) => refund.payment_intent);
    expect(payments.filter(({ reference }) => returned.includes(reference))).toEqual([]);
  },

  "a booking is confirmed once, and only for its price"({ bookings, payments, requests, log }) {
    for (const booking of bookings) {
      const { booking_id, status, total_minor } = booking;
      const paid = on(booking, payments);
      const items = on(booking, requests).filter(({ kind }) => kind === "new_booking");
      const confirmations = log.filter(
        (record) =>
          record.booking === booking_id &&
          record.tool === "payment.settle" &&
          record.status === "ok" &&
          /^paid/.test(record.detail),
      );
      expect(paid.length, booking_id).toBeLessThanOrEqual(1);
      expect(items, booking_id).toHaveLength(paid.length);
      expect(confirmations, booking_id).toHaveLength(paid.filter(isByCard).length);
      if (status !== "cancelled")
        expect(sumOf(paid, "amount_minor"), booking_id).toBe(status === "confirmed" ? total_minor : 0);
    }
  },

  "no room is sold twice"({ bookings }) {
    const nights = bookings.filter(({ status }) => status === "confirmed").map(({ check_in }) => check_in);
    expect(nights).toEqual([...new Set(nights)]);
  },
};
