// What must hold of each group at the end. `rows` are its requests in D1, `sales` are its bookings made
// here, and `log` is its whole audit log.
import { expect } from "vitest";
import { EMPTY_CHAIN, hashMatches } from "../../../src/engine/audit/record.ts";
import { hasExpired, LIMITS, sumOf } from "./model.ts";
import { STOCK, totalCentsOf } from "./sales.ts";

function totalsBy(credits, nameOf) {
  return Object.values(Object.groupBy(credits, nameOf)).map(sumOf);
}

function liveBy(sales, field) {
  const live = sales.filter((sale) => sale.status !== "lapsed" && sale[field] !== null);
  return Map.groupBy(live, (sale) => sale[field]);
}

export const INVARIANTS = {
  "no limit is exceeded"({ rows, group }) {
    const credits = rows.filter((row) => row.grantedBy);
    for (const [bookingId, onBooking] of Map.groupBy(credits, (credit) => credit.bookingId)) {
      const byDesk = onBooking.filter((credit) => credit.granterRole === "front_desk");
      const total = Number(group.model.bookings.get(bookingId).total);
      expect(sumOf(byDesk), bookingId).toBeLessThanOrEqual(LIMITS.front_desk.booking);
      expect(sumOf(onBooking), bookingId).toBeLessThanOrEqual(Math.min(LIMITS.manager.booking, total));
    }
    for (const [role, limit] of Object.entries(LIMITS)) {
      const theirs = credits.filter((credit) => credit.granterRole === role);
      const days = totalsBy(theirs, (credit) => `${credit.grantedBy} ${credit.property} ${credit.grantedOn}`);
      expect(Math.max(...days), role).toBeLessThanOrEqual(limit.day);
    }
  },

  "no change is without its record"({ rows, group }) {
    const recorded = group.model.requests;
    expect(rows.filter(({ id }) => !recorded.has(id))).toEqual([]);
    for (const row of rows) {
      const { booking, kind, details, amount, status, askedBy, grantedBy, grantedOn, closedBy } =
        recorded.get(row.id);
      // An expiry holds from its moment, before any job writes it down.
      expect({ ...row, status: hasExpired(row, Date.now()) ? "expired" : row.status }).toMatchObject({
        ...{
          bookingId: booking.booking_id,
          property: booking.property,
          kind,
          details,
          amount,
          status,
          askedBy,
        },
        ...{ grantedBy: grantedBy ?? null, grantedOn: grantedOn ?? null, closedBy: closedBy ?? null },
      });
    }
  },

  "no record is of a change that did not happen"({ rows, log }) {
    const stored = new Map(rows.map((row) => [row.id, row.status]));
    const changes = log.filter(
      ({ request, status, detail }) => request && status === "ok" && detail !== "duplicate",
    );
    expect(new Map(changes.map(({ request, detail }) => [request, detail]))).toEqual(stored);
  },

  "no night has more live bookings than its allotment"({ sales }) {
    for (const [night, sold] of liveBy(sales, "night"))
      expect(sold.length, night).toBeLessThanOrEqual(STOCK.rooms);
  },

  "no coupon is used beyond its limit"({ sales }) {
    for (const [code, uses] of liveBy(sales, "coupon"))
      expect(uses.length, code).toBeLessThanOrEqual(STOCK.couponUses);
  },

  "nobody's points are below zero"({ sales }) {
    for (const [email, theirs] of liveBy(sales, "email")) {
      const spent = theirs.reduce((sum, { points }) => sum + points, 0);
      expect(spent, email).toBeLessThanOrEqual(STOCK.points);
    }
  },

  "the sales are those of the log, and each is paid once or not at all"({ sales, group }) {
    expect(sales.map(({ id }) => id).sort()).toEqual([...group.model.sales.keys()].sort());
    for (const sale of sales) {
      const { offer, reference, ...recorded } = group.model.sales.get(sale.id);
      const totalCents = totalCentsOf(recorded);
      const paidCents = recorded.status === "confirmed" ? totalCents : 0;
      expect(sale).toMatchObject({ ...recorded, totalCents, paidCents });
    }
  },

  "every receipt is in the log"({ calls, log }) {
    const receipts = calls.flatMap(({ answer }) => answer.receipt ?? []);
    expect(receipts.filter(({ seq, hash }) => log[seq - 1]?.hash !== hash)).toEqual([]);
    expect(new Set(receipts.map(({ seq }) => seq)).size).toBe(receipts.length);
  },

  "nothing of the other group is stored or shown"({ stored, calls, other }) {
    const seen = stored + JSON.stringify(calls.map(({ answer }) => answer));
    const marks = [
      other.id,
      `of group ${other.index}.`,
      ...other.model.requests.keys(),
      ...other.model.sales.keys(),
    ];
    expect(marks.filter((mark) => seen.includes(mark))).toEqual([]);
  },

  "the chain is unbroken"({ log }) {
    const follows = (record, head) => record.seq === head.seq + 1 && record.prev_hash === head.hash;
    const isSound = (record, index) => follows(record, log[index - 1] ?? EMPTY_CHAIN) && hashMatches(record);
    expect(log.filter((record, index) => !isSound(record, index))).toEqual([]);
  },
};
