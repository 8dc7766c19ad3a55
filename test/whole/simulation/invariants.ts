// What must hold of each group at the end. `rows` are its requests in D1, `sales` are its bookings made
// here, and `log` is its whole audit log.
import { expect } from "vitest";
import { EMPTY_CHAIN, hashMatches } from "../../../src/engine/audit/record.ts";
import { counts, hasExpired, isGranted, isWaiting, LIMITS, sumOf } from "./model.ts";
import { requestOn } from "./posting.ts";
import { isLive, STOCK, totalCentsOf } from "./sales.ts";

function totalsBy(credits, nameOf) {
  return Object.values(Object.groupBy(credits, nameOf)).map(sumOf);
}

function liveBy(sales, field) {
  const live = sales.filter((sale) => isLive(sale) && sale[field] !== null);
  return Map.groupBy(live, (sale) => sale[field]);
}

const isUndoItem = ({ kind }) => kind === "credit_reversal";
const isNewBooking = ({ kind }) => kind === "new_booking";

export const INVARIANTS = {
  "nobody passes a limit alone"({ rows }) {
    const credits = rows.filter((row) => row.kind === "credit" && counts(row) && !row.agreedBy);
    for (const [bookingId, onBooking] of Map.groupBy(credits, (credit) => credit.bookingId)) {
      const byDesk = onBooking.filter((credit) => credit.granterRole === "front_desk");
      expect(sumOf(byDesk), bookingId).toBeLessThanOrEqual(LIMITS.front_desk.booking);
      expect(sumOf(onBooking), bookingId).toBeLessThanOrEqual(LIMITS.manager.booking);
    }
    for (const [role, limit] of Object.entries(LIMITS)) {
      const theirs = credits.filter((credit) => credit.granterRole === role);
      const days = totalsBy(theirs, (credit) => `${credit.grantedBy} ${credit.property} ${credit.grantedOn}`);
      expect(Math.max(...days), role).toBeLessThanOrEqual(limit.day);
    }
  },

  "two managers are two people, and nobody approves their own refund"({ rows }) {
    const other = (row) => (row.kind === "refund" ? row.askedBy : row.agreedBy);
    expect(rows.filter((row) => row.grantedBy && row.grantedBy === other(row))).toEqual([]);
  },

  "credits and refunds never pass the total, nor refunds what was received"({ rows, group }) {
    const given = rows.filter((row) => ["credit", "refund"].includes(row.kind) && counts(row));
    for (const [bookingId, onBooking] of Map.groupBy(given, (row) => row.bookingId)) {
      const { total, received = 0 } = group.model.stay(bookingId);
      expect(sumOf(onBooking), bookingId).toBeLessThanOrEqual(total);
      expect(sumOf(onBooking.filter(({ kind }) => kind === "refund")), bookingId).toBeLessThanOrEqual(
        received,
      );
    }
  },

  "no booking is cancelled twice"({ rows }) {
    const cancelled = rows.filter((row) => row.kind === "cancellation" && row.grantedBy);
    expect(new Set(cancelled.map(({ bookingId }) => bookingId)).size).toBe(cancelled.length);
  },

  "each confirmed stay is on the to-post list once, and no other booking is"({ rows, sales }) {
    const items = rows.filter(isNewBooking);
    const idsOf = (some) => some.map(({ bookingId }) => bookingId).sort();
    const confirmed = sales.filter(({ status }) => status === "confirmed").map(({ id }) => id);
    expect(idsOf(items.filter(({ status }) => status === "approved"))).toEqual(confirmed.sort());
    expect(new Set(idsOf(items)).size).toBe(items.length);
  },

  "each credit that was both posted and reversed has one item that undoes it"({ rows, group }) {
    const due = rows.filter(({ status, reference }) => status === "reversed" && reference);
    const statusOf = ({ bookingId }) => (group.model.connected.has(bookingId) ? "posted" : "approved");
    const items = rows.filter(isUndoItem).map((item) => `${item.follows} ${item.amount} ${item.status}`);
    expect(items.sort()).toEqual(
      due.map((credit) => `${credit.id} ${credit.amount} ${statusOf(credit)}`).sort(),
    );
  },

  "each posted credit is on its folio once, no other is, and a reversed one nets to nothing"({
    rows,
    group,
  }) {
    for (const [bookingId, stay] of group.pms?.stays ?? []) {
      const due = rows
        .filter((row) => row.bookingId === bookingId && row.kind === "credit")
        .flatMap(({ id, status, amount, reference }) => {
          const credit = `${id} ${-amount}`;
          if (status === "posted") return [credit];
          const undo = rows.find(({ follows }) => follows === id);
          return status === "reversed" && reference ? [credit, `${undo.id} ${amount}`] : [];
        });
      const shown = stay.lines.map((line) => `${requestOn(line)} ${line.amount}`);
      expect(shown.sort(), bookingId).toEqual(due.sort());
    }
  },

  "a mended PMS is left with no credit to post, but those that are held"({ rows, group }) {
    const left = rows.filter(
      (row) => row.kind === "credit" && isGranted(row) && group.model.connected.has(row.bookingId),
    );
    expect(left.filter(({ postingFailure }) => !postingFailure?.startsWith("Held:"))).toEqual([]);
  },

  "the requests are those of the log, each as its records leave it"({ rows, group }) {
    const recorded = group.model.requests;
    const asked = rows.filter((row) => !isUndoItem(row) && !isNewBooking(row));
    expect(asked.map(({ id }) => id).sort()).toEqual([...recorded.keys()].sort());
    const unset = { agreedBy: null, grantedBy: null, grantedOn: null, closedBy: null, reference: null };
    for (const row of asked) {
      const { firstStatus, isWithPms, isHeld, stayEndsAt, ...request } = recorded.get(row.id);
      // An expiry holds from its moment, before any job writes it down.
      const status = hasExpired({ ...row, stayEndsAt }, group.model.now) ? "expired" : row.status;
      expect({ ...row, status }).toMatchObject({ ...unset, ...request });
    }
  },

  "the chat has heard of each request that waited, and of no other"({ group, log }) {
    const waited = [...group.model.requests.values()].filter(({ firstStatus }) =>
      isWaiting({ status: firstStatus }),
    );
    expect([...group.chat.heard].sort()).toEqual(waited.map(({ id }) => id).sort());
    const delivered = log.filter(({ tool, detail }) => tool === "notice.send" && detail === "delivered");
    expect(delivered).toHaveLength(waited.length);
    expect(new Set(delivered.map(({ target }) => target)).size).toBe(waited.length);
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

  "the sales are those of the log, and none is paid twice"({ sales, group }) {
    expect(sales.map(({ id }) => id).sort()).toEqual([...group.model.sales.keys()].sort());
    for (const sale of sales) {
      const { offer, references, ...recorded } = group.model.sales.get(sale.id);
      expect(sale).toMatchObject({ ...recorded, totalCents: totalCentsOf(recorded) });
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
