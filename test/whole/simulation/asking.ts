// What the actions on requests share, and the rules for money that hold both when it is asked for and at the click.
import { isCalledOff } from "./model.ts";

export const STAFF = ["front_desk", "manager"];
export const EVERYONE = ["guest", ...STAFF];

export const onBooking = (rules) => (model, call) => {
  const booking = model.booking(call.person, call.args.booking_id);
  return booking ? rules(booking, call, model) : { not_found: true };
};

export const onRequest = (rules) => (model, call) => {
  const request = model.request(call.person, call.args.request_id);
  return request ? rules(request, call, model) : { not_found: true };
};

export function wasRejected(model, booking, ask) {
  const isSame = (earlier) => Object.keys(ask).every((name) => earlier[name] === ask[name]);
  return model.requestsOn(booking).some((earlier) => earlier.status === "rejected" && isSame(earlier));
}

export function asked(model, { person, args }, record) {
  const { booking_id: bookingId, property } = model.stay(args.booking_id);
  return {
    id: record.request,
    bookingId,
    property,
    askedBy: person.email,
    askedRole: person.role,
    askedAt: model.now,
  };
}

const isAboveTotal = (model, booking, amount) => model.givenBack(booking) + amount > booking.total;

/** For each kind, the reasons to refuse it on this booking. */
export const MONEY_RULES = {
  credit: (model, booking, amount) => ({ "invalid: above the total": isAboveTotal(model, booking, amount) }),
  refund: (model, booking, amount) => ({
    "invalid: not received": amount > (booking.received ?? 0) - model.granted("refund", booking),
    "invalid: above the total": isAboveTotal(model, booking, amount),
  }),
  cancellation: (model, booking) => ({
    "conflict: called off": isCalledOff(booking),
    "conflict: stay is over": booking.check_out < model.today(booking),
  }),
  price_override: (model, booking, total) => ({
    "conflict: called off": isCalledOff(booking),
    conflict: total === booking.total,
    "invalid: below its credits": total < model.givenBack(booking),
  }),
};
