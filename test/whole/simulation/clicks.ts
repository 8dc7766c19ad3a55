// What managers do in the console. These are entries as in actions.ts, with
//   click  the console's tool
//   looks  set where the person first opens the request's page, before the wave. `call.page` is the model as of then
import { expect } from "vitest";
import { approveRequest } from "../../../src/features/requests/tools/approve-request.ts";
import { reverseCredit } from "../../../src/features/requests/tools/reverse-credit.ts";
import { MONEY_RULES, onRequest } from "./asking.ts";
import { counts, isCalledOff, isGranted, isService, isWaiting } from "./model.ts";

/** Why the request's page has no Approve button for this manager. */
function obstacles(model, request, person) {
  if (isService(request)) return { invalid: true };
  const booking = model.stay(request.bookingId);
  const isOwn = request.askedBy === person.email;
  const isAlone =
    request.kind === "credit" && !request.agreedBy && !model.limitPassed(person, booking, request.amount);
  return {
    ...MONEY_RULES[request.kind](model, booking, request.amount),
    "conflict: decided": !isWaiting(request),
    "denied: own request": isOwn && (request.kind === "refund" || isAlone),
    "denied: second click": request.agreedBy === person.email,
  };
}

/** What a click would do: "agreed", "approved" or "done". null if there is no button. */
export function stepOf(model, { person, args }) {
  const request = person.role === "manager" && model.request(person, args.request_id);
  if (!request || Object.values(obstacles(model, request, person)).some(Boolean)) return null;
  const booking = model.stay(request.bookingId);
  if (request.kind === "credit")
    return !request.agreedBy && model.limitPassed(person, booking, request.amount) ? "agreed" : "approved";
  return booking.sale && request.kind !== "refund" ? "done" : "approved";
}

/** All that the click is bound to. */
function shown(model, call) {
  const { bookingId, agreedBy } = model.requests.get(call.args.request_id);
  const booking = model.stay(bookingId);
  const sums = ["credit", "refund"].map((kind) => model.granted(kind, booking));
  return JSON.stringify([
    stepOf(model, call),
    agreedBy,
    booking.status,
    booking.total,
    booking.received,
    sums,
  ]);
}

const needsTick = (model, { kind, bookingId }) => kind === "credit" && isCalledOff(model.stay(bookingId));

function changeBooking(model, { id, kind, bookingId, amount }, person) {
  const booking = model.stay(bookingId);
  const isCancelled = kind === "cancellation";
  if (booking.sale)
    model.sell({
      ...booking.sale,
      ...(isCancelled ? { status: "cancelled" } : { overrideCents: amount * 100 }),
    });
  else
    model.bookings.set(bookingId, {
      imported: booking,
      ...booking,
      ...(isCancelled ? { status: "cancelled" } : { total: amount }),
    });
  if (!isCancelled) {
    const isEarlier = (other) => other.kind === kind && other.id !== id && isGranted(other);
    for (const earlier of model.requestsOn(booking).filter(isEarlier))
      model.save(earlier, { status: "cancelled", closedBy: person.email });
    return;
  }
  for (const service of model.requestsOn(booking).filter(isService).filter(isWaiting))
    model.save(service, { status: "cancelled", closedBy: person.email });
}

const isChange = ({ kind }) => ["cancellation", "price_override"].includes(kind);

/** The booking is again as the PMS has it, or at the last total that was posted there. */
function undoChange(model, { kind, bookingId }) {
  const booking = model.stay(bookingId);
  const posted = model.requestsOn(booking).filter((other) => other.kind === kind && counts(other));
  const { status, total } = booking.imported;
  const lastTotal = posted.at(-1)?.amount ?? total;
  model.bookings.set(bookingId, {
    ...booking,
    ...(kind === "cancellation" ? { status } : { total: lastTotal }),
  });
}

export const CLICKS = [
  {
    tool: "approve_request",
    click: approveRequest,
    looks: true,
    roles: ["manager"],
    weight: 9,
    draw: (draw) => ({
      request_id: draw.request((request) => isWaiting(request) && !isService(request)),
      acknowledged: draw.pick([true, true, false]),
    }),
    refusals: onRequest((request, call, model) => ({
      ...obstacles(model, request, call.person),
      "conflict: things changed":
        stepOf(model, call) !== null && shown(model, call) !== shown(call.page, call),
      "invalid: not ticked": needsTick(model, request) && !call.args.acknowledged,
    })),
    // A page may show more than the model knows of, such as the booking's other requests.
    excuses: onRequest(({ bookingId }, { page }, model) => ({
      conflict: model.changes.get(bookingId) !== page.changes.get(bookingId),
    })),
    apply(model, call) {
      const { person, args, page } = call;
      const request = model.requests.get(args.request_id);
      const step = stepOf(page, call);
      const detail = needsTick(page, request) ? `${step}, acknowledged` : step;
      if (step === "agreed") {
        expect([isWaiting(request), request.agreedBy]).toEqual([true, undefined]);
        return {
          ...model.save(request, { status: request.status, agreedBy: person.email }),
          detail,
          event: "agreed",
        };
      }
      const closing = step === "done" && { closedBy: person.email };
      const granted = model.save(request, { status: step, ...model.grantBy(person, request), ...closing });
      if (isChange(request)) changeBooking(model, request, person);
      return {
        ...granted,
        detail,
        event: request.agreedBy ? "by a second manager" : `${request.kind} ${step}`,
      };
    },
  },
  {
    tool: "reverse_credit",
    click: reverseCredit,
    roles: ["manager"],
    weight: 2,
    draw: (draw) => ({
      request_id: draw.request((request) => request.kind === "credit" && counts(request)),
      reason: "Meant for another room.",
    }),
    refusals: onRequest((request) => ({
      conflict: request.kind === "credit" ? !counts(request) : !(isChange(request) && isGranted(request)),
    })),
    apply(model, { person, args }) {
      const reversed = model.save(model.requests.get(args.request_id), {
        status: "reversed",
        closedBy: person.email,
      });
      if (isChange(reversed)) undoChange(model, reversed);
      return { ...reversed, ...(reversed.reference && { detail: "reversed after posting" }) };
    },
  },
];
