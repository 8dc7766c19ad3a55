// The rules as the manual states them, in plain objects. It shares no rule with the product.
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../../src/kernel/dates.ts";
import { hasLapsed } from "./sales.ts";

export const LIMITS = { front_desk: { booking: 50, day: 250 }, manager: { booking: 500, day: 2500 } };
const ZONES = { beach: "America/New_York", lodge: "Europe/Lisbon" };
const CALENDARS = Object.fromEntries(
  Object.entries(ZONES).map(([hotel, timeZone]) => [hotel, new Intl.DateTimeFormat("en-CA", { timeZone })]),
);
const DAY_ENDS_MS = 4 * HOUR_MS;

export const isWaiting = ({ status }) => ["PENDING", "pending_manager_approval"].includes(status);
export const isGranted = ({ status }) => ["issued", "approved"].includes(status);
export const sumOf = (credits) => credits.reduce((sum, { amount }) => sum + amount, 0);
export const hasExpired = (request, now) => isWaiting(request) && request.askedAt + 7 * DAY_MS <= now;

/** One hotel group. A stored request is replaced and never changed, so a snapshot is cheap. */
export class Model {
  now = 0;
  requests = new Map();
  sales = new Map();
  retries = new Map();
  revokedKeys = new Set();

  constructor(bookings) {
    this.bookings = bookings;
  }

  snapshot() {
    const copies = {
      requests: new Map(this.requests),
      sales: new Map(this.sales),
      retries: new Map(this.retries),
    };
    return Object.assign(new Model(), this, copies);
  }

  moveTo(now) {
    this.now = now;
    for (const request of this.requests.values()) {
      if (hasExpired(request, now)) this.save(request, { status: "expired" });
    }
    for (const sale of this.sales.values()) {
      if (hasLapsed(sale, now)) this.sell({ ...sale, status: "lapsed" });
    }
  }

  sell(sale) {
    this.sales.set(sale.id, sale);
    return sale;
  }

  save(request, changes) {
    const saved = { ...request, ...changes, history: [...(request.history ?? []), changes.status] };
    this.requests.set(saved.id, saved);
    return saved;
  }

  booking(person, id) {
    const booking = this.bookings.get(id);
    if (booking === undefined || person.properties?.includes(booking.property) === false) return undefined;
    return person.role !== "guest" || booking.guest_email === person.email ? booking : undefined;
  }

  request(person, id) {
    const request = this.requests.get(id);
    if (request === undefined || !this.booking(person, request.booking.booking_id)) return undefined;
    return person.role !== "guest" || request.askedBy === person.email ? request : undefined;
  }

  credits(matches) {
    return [...this.requests.values()].filter((request) => request.grantedBy && matches(request));
  }

  creditedOn(booking) {
    return sumOf(this.credits((credit) => credit.booking === booking));
  }

  grantBy(person, booking) {
    return { grantedBy: person.email, grantedOn: CALENDARS[booking.property].format(this.now - DAY_ENDS_MS) };
  }

  /** Why this person's assistant may not grant the credit, or null if it may. */
  obstacle(person, booking, amount) {
    if (booking.status === "cancelled") return "hold";
    if (this.creditedOn(booking) + amount > LIMITS[person.role].booking) return "booking limit";
    const { grantedBy, grantedOn } = this.grantBy(person, booking);
    const theirs = this.credits((credit) => credit.grantedBy === grantedBy && credit.grantedOn === grantedOn);
    const today = sumOf(theirs.filter((credit) => credit.booking.property === booking.property));
    return today + amount > LIMITS[person.role].day ? "daily limit" : null;
  }

  /** The earlier write that this call repeats, if it is still remembered. */
  repeated(call) {
    const earlier = this.retries.get(retryName(call));
    return earlier?.until > this.now ? earlier : undefined;
  }

  remember(call, id) {
    const until = this.now + (call.args.idempotency_key ? 30 * DAY_MS : 10 * MINUTE_MS);
    this.retries.set(retryName(call), { id, until, args: JSON.stringify(call.args) });
  }
}

function retryName({ person, action, args }) {
  return JSON.stringify([person.email, action.tool, args.idempotency_key ?? args]);
}
