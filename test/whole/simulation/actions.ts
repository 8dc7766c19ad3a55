// What people do. To add a tool, add an entry:
//   draw     its arguments, from the seed
//   refusals for each code, whether the rules give a reason to refuse with it. "code: why" names the reason
//   apply    a write's effect on the model, giving the request that it made or changed
//   shows    what a read's result must hold
import { isGranted, isWaiting } from "./model.ts";
import { SALES_ACTIONS } from "./sales.ts";

const STAFF = ["front_desk", "manager"];
const EVERYONE = ["guest", ...STAFF];
const AMOUNTS = {
  guest: [10],
  front_desk: [20, 25, 30, 50, 50, 51, 300],
  manager: [30, 250, 400, 500, 500, 501],
};

const onBooking = (rules) => (model, call) => {
  const booking = model.booking(call.person, call.args.booking_id);
  return booking ? rules(booking, call, model) : { not_found: true };
};

const onRequest = (rules) => (model, call) => {
  const request = model.request(call.person, call.args.request_id);
  return request ? rules(request, call, model) : { not_found: true };
};

const isAboveTotal = (model, booking, amount) => model.creditedOn(booking) + amount > Number(booking.total);

function wasRejected(model, booking, details, amount) {
  const isSame = (earlier) =>
    earlier.booking === booking && earlier.details === details && earlier.amount === amount;
  return [...model.requests.values()].some((earlier) => earlier.status === "rejected" && isSame(earlier));
}

function asked(model, { person, args }, record) {
  const booking = model.bookings.get(args.booking_id);
  return { id: record.request, booking, askedBy: person.email, askedAt: model.now };
}

function closing({ action, status, weight, by, given, rules }) {
  return {
    tool: "update_request",
    roles: EVERYONE,
    weight,
    by,
    draw: (draw) => ({ request_id: draw.request(), action, ...given }),
    refusals: onRequest((request, { person }) => rules(request, person)),
    apply: (model, { person, args }) =>
      model.save(model.requests.get(args.request_id), { status, closedBy: person.email }),
  };
}

export const ACTIONS = [
  {
    tool: "lookup_booking",
    roles: EVERYONE,
    weight: 4,
    draw: (draw) => ({ booking_id: draw.booking() }),
    refusals: onBooking(() => ({})),
    shows(model, { args }) {
      const { booking_id, property, room_type, status } = model.bookings.get(args.booking_id);
      return { bookings: [{ booking_id, property, room_type, status }] };
    },
  },
  {
    tool: "create_booking_request",
    roles: EVERYONE,
    weight: 2,
    files: true,
    draw: (draw) => ({ booking_id: draw.booking(), kind: "late_checkout", details: draw.text() }),
    refusals: onBooking((booking, { args }, model) => ({
      conflict: wasRejected(model, booking, args.details, null),
    })),
    apply(model, call, record) {
      const { kind, details } = call.args;
      return model.save(asked(model, call, record), { kind, details, amount: null, status: "PENDING" });
    },
  },
  {
    tool: "issue_credit_request",
    roles: STAFF,
    weight: 8,
    files: true,
    draw: (draw, { role }) => ({
      booking_id: draw.booking(),
      amount: draw.pick(AMOUNTS[role]),
      reason: draw.text(),
    }),
    refusals: onBooking((booking, { args }, model) => ({
      conflict: wasRejected(model, booking, args.reason, args.amount),
      invalid: isAboveTotal(model, booking, args.amount),
    })),
    apply(model, call, record) {
      const { person, args } = call;
      const credit = {
        ...asked(model, call, record),
        kind: "credit",
        details: args.reason,
        amount: args.amount,
      };
      const obstacle = model.obstacle(person, credit.booking, args.amount);
      if (obstacle)
        return model.save(credit, { status: "pending_manager_approval", obstacle, askedRole: person.role });
      const status = person.role === "manager" ? "approved" : "issued";
      return model.save(credit, { status, ...model.grantBy(person, credit.booking) });
    },
  },
  {
    tool: "approve_credit_request",
    roles: ["manager"],
    weight: 3,
    draw: (draw) => ({ request_id: draw.request() }),
    refusals: onRequest((credit, { person }, model) => ({
      invalid: credit.kind !== "credit" || isAboveTotal(model, credit.booking, credit.amount),
      conflict: !isWaiting(credit),
      denied:
        credit.askedBy === person.email ||
        // It waits for a second manager, in the console.
        credit.askedRole === "manager" ||
        model.obstacle(person, credit.booking, credit.amount) !== null,
    })),
    apply(model, { person, args }) {
      const credit = model.requests.get(args.request_id);
      return model.save(credit, { status: "approved", ...model.grantBy(person, credit.booking) });
    },
  },
  closing({
    action: "withdraw",
    status: "withdrawn",
    weight: 2,
    rules: (request, { email }) => ({ denied: request.askedBy !== email, conflict: !isWaiting(request) }),
  }),
  closing({
    action: "reject",
    status: "rejected",
    weight: 1,
    by: STAFF,
    given: { note: "Not this time." },
    rules: (request, { role, email }) => ({
      denied: request.kind === "credit" ? role !== "manager" || request.askedBy === email : role === "guest",
      conflict: !isWaiting(request),
    }),
  }),
  closing({
    action: "mark_posted",
    status: "posted",
    weight: 2,
    by: STAFF,
    given: { reference: "PMS-1" },
    rules: (request, { role }) => ({
      denied: role === "guest",
      invalid: request.kind !== "credit",
      conflict: !isGranted(request),
    }),
  }),
  ...SALES_ACTIONS,
];
