// What people do. To add a tool, add an entry:
//   draw     its arguments, from the seed
//   refusals for each code, whether the rules give a reason to refuse with it. "code: why" names the reason
//   excuses  likewise, where the rules allow a refusal and do not demand it
//   apply    a write's effect on the model, giving the request that it made or changed. If they are not its
//            status, `detail` is what its record says, and `event` what the run has seen
//   files    set where it makes a request
//   shows    what a read's result must hold
import { expect } from "vitest";
import { DAY_MS } from "../../../src/kernel/dates.ts";
import { asked, EVERYONE, MONEY_RULES, onBooking, onRequest, STAFF, wasRejected } from "./asking.ts";
import { CLICKS } from "./clicks.ts";
import { BY_HAND, isCalledOff, isGranted, isService, isWaiting } from "./model.ts";
import { SALES_ACTIONS } from "./sales.ts";

const AMOUNTS = {
  guest: [10],
  front_desk: [20, 25, 30, 50, 50, 51, 300],
  manager: [30, 250, 400, 500, 500, 501],
};

function closing({ action, weight, by, among, given, rules, outcome }) {
  return {
    tool: "update_request",
    roles: EVERYONE,
    weight,
    by,
    draw: (draw) => ({ request_id: draw.request(among), action, ...given }),
    refusals: onRequest((request, { person }) => rules(request, person)),
    apply(model, { person, args }) {
      const request = model.requests.get(args.request_id);
      const { detail, ...changes } = outcome(request);
      return { ...model.save(request, { closedBy: person.email, ...changes }), detail };
    },
  };
}

/** Asks for what only a click can grant. */
function asking({ kind, ...action }) {
  const askOf = ({ reason, amount, total }) => ({ kind, details: reason, amount: amount ?? total ?? null });
  return {
    ...action,
    files: true,
    refusals: onBooking((booking, { args }, model) => ({
      ...MONEY_RULES[kind](model, booking, askOf(args).amount),
      "conflict: rejected before": wasRejected(model, booking, askOf(args)),
    })),
    apply: (model, call, record) =>
      model.save(asked(model, call, record), { ...askOf(call.args), status: "pending_approval" }),
  };
}

const isReversedUnposted = ({ status, reference }) => status === "reversed" && !reference;

export const ACTIONS = [
  {
    tool: "lookup_booking",
    roles: EVERYONE,
    weight: 3,
    draw: (draw) => ({ booking_id: draw.booking() }),
    refusals: onBooking(() => ({})),
    shows(moments, { args }) {
      const states = moments.map((moment) => moment.stay(args.booking_id));
      const [{ booking_id, property, room_type }] = states;
      const status = expect.toBeOneOf(states.map((state) => state.status));
      return { bookings: [{ booking_id, property, room_type, status }] };
    },
  },
  {
    tool: "create_booking_request",
    roles: EVERYONE,
    weight: 2,
    files: true,
    draw: (draw) => ({ booking_id: draw.booking(), kind: "late_checkout", details: draw.text() }),
    refusals: onBooking((booking, { args: { kind, details } }, model) => ({
      conflict: wasRejected(model, booking, { kind, details }),
      "conflict: called off": isCalledOff(booking),
      "conflict: stay is over": booking.check_out < model.today(booking),
    })),
    apply(model, call, record) {
      const { kind, details } = call.args;
      const stayEndsAt = Date.parse(model.stay(call.args.booking_id).check_out) + 2 * DAY_MS;
      return model.save(asked(model, call, record), {
        kind,
        details,
        amount: null,
        status: "PENDING",
        stayEndsAt,
      });
    },
  },
  {
    tool: "issue_credit_request",
    roles: STAFF,
    weight: 12,
    files: true,
    draw: (draw, { role }) => ({
      booking_id:
        role === "front_desk" && draw.pick([true, false]) ? draw.freshBooking() : draw.bookingOrSale(0.15),
      amount: draw.pick(AMOUNTS[role]),
      reason: draw.text(),
    }),
    refusals: onBooking((booking, { args: { amount, reason } }, model) => ({
      ...MONEY_RULES.credit(model, booking, amount),
      conflict: wasRejected(model, booking, { kind: "credit", details: reason, amount }),
    })),
    apply(model, call, record, moments) {
      const { person, args } = call;
      const credit = {
        ...asked(model, call, record),
        kind: "credit",
        details: args.reason,
        amount: args.amount,
      };
      // Waiting grants nothing, so it may rest on a limit that a reversal has freed since.
      const obstacle = (record.detail === "pending_manager_approval" ? moments : [model])
        .map((moment) => moment.obstacle(person, moment.stay(args.booking_id), args.amount))
        .findLast(Boolean);
      if (obstacle) return { ...model.save(credit, { status: "pending_manager_approval" }), obstacle };
      const status = person.role === "manager" ? "approved" : "issued";
      return model.save(credit, { status, ...model.grantBy(person, credit) });
    },
  },
  {
    tool: "approve_credit_request",
    roles: ["manager"],
    weight: 3,
    draw: (draw) => ({
      request_id: draw.request((request) => request.kind === "credit" && isWaiting(request)),
    }),
    refusals: onRequest((credit, { person }, model) => {
      if (credit.kind !== "credit") return { invalid: true };
      const booking = model.stay(credit.bookingId);
      return {
        ...MONEY_RULES.credit(model, booking, credit.amount),
        conflict: !isWaiting(credit),
        denied:
          credit.askedBy === person.email ||
          // What was beyond a manager stays in the console.
          credit.agreedBy !== undefined ||
          credit.askedRole === "manager" ||
          model.obstacle(person, booking, credit.amount) !== null,
      };
    }),
    apply(model, { person, args }) {
      const credit = model.requests.get(args.request_id);
      return model.save(credit, { status: "approved", ...model.grantBy(person, credit) });
    },
  },
  closing({
    action: "withdraw",
    weight: 2,
    among: isWaiting,
    rules: (request, { email }) => ({ denied: request.askedBy !== email, conflict: !isWaiting(request) }),
    outcome: () => ({ status: "withdrawn" }),
  }),
  closing({
    action: "reject",
    weight: 1,
    by: STAFF,
    given: { note: "Not this time." },
    rules: (request, { role, email }) => ({
      denied: isService(request) ? role === "guest" : role !== "manager" || request.askedBy === email,
      conflict: !isWaiting(request),
    }),
    outcome: () => ({ status: "rejected" }),
  }),
  closing({
    action: "mark_posted",
    weight: 3,
    by: STAFF,
    among: (request) => isGranted(request) || isReversedUnposted(request),
    given: { reference: BY_HAND },
    rules: (request, { role }) => ({
      denied: role === "guest",
      invalid: isService(request),
      conflict: !isGranted(request) && !isReversedUnposted(request),
      "conflict: the PMS connection has it": request.isWithPms,
      "denied: it is held": request.isHeld && isGranted(request) && role !== "manager",
    }),
    outcome: ({ status, closedBy }) => ({
      reference: BY_HAND,
      ...(status === "reversed"
        ? { status, closedBy, detail: "reversed after posting" }
        : { status: "posted" }),
    }),
  }),
  asking({
    tool: "request_refund",
    kind: "refund",
    roles: EVERYONE,
    weight: 2,
    draw: (draw) => ({
      booking_id: draw.bookingOrSale(0.8, ({ paidCents }) => paidCents > 0),
      amount: draw.pick([20, 60, 60, 150]),
      reason: draw.text(),
    }),
  }),
  asking({
    tool: "cancel_booking",
    kind: "cancellation",
    roles: ["manager"],
    weight: 2,
    draw: (draw) => ({ booking_id: draw.bookingOrSale(0.5), reason: draw.text() }),
  }),
  asking({
    tool: "override_price",
    kind: "price_override",
    roles: ["manager"],
    weight: 2,
    draw: (draw) => ({
      booking_id: draw.bookingOrSale(0.4),
      total: draw.pick([100, 250, 600, 2000]),
      reason: draw.text(),
    }),
  }),
  ...CLICKS,
  ...SALES_ACTIONS,
];
