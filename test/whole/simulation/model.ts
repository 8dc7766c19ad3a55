// The rules as the manual states them, in plain objects. It shares no rule with the product.
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../../src/kernel/dates.ts";
import { hasLapsed, nightOf, STOCK, totalCentsOf } from "./sales.ts";

export const LIMITS = { front_desk: { booking: 50, day: 250 }, manager: { booking: 500, day: 2500 } };
const ZONES = { beach: "America/New_York", lodge: "Europe/Lisbon" };
const CALENDARS = Object.fromEntries(
  Object.entries(ZONES).map(([hotel, timeZone]) => [hotel, new Intl.DateTimeFormat("en-CA", { timeZone })]),
);
const DAY_ENDS_MS = 4 * HOUR_MS;

/** The reference that staff give when they post by hand. */
export const BY_HAND = "PMS-1";

const HIDDEN_FROM = { credit: ["guest"], price_override: ["guest", "front_desk"] };
const TAKEN_BACK = ["withdrawn", "reversed", "rejected", "expired"];

export const isWaiting = ({ status }) =>
  ["PENDING", "pending_manager_approval", "pending_approval"].includes(status);
export const isGranted = ({ status }) => ["issued", "approved"].includes(status);
/** Granted and not reversed. */
export const counts = (request) => isGranted(request) || request.status === "posted";
export const isService = ({ kind }) => kind === "late_checkout";
export const isCalledOff = ({ status }) => ["cancelled", "lapsed"].includes(status);
export const sumOf = (credits) => credits.reduce((sum, { amount }) => sum + amount, 0);
export const hasExpired = (request, now) =>
  isWaiting(request) && Math.max(request.askedAt + 7 * DAY_MS, request.stayEndsAt ?? 0) <= now;

/** One hotel group. A stored request or booking is replaced and never changed, so a snapshot is cheap. */
export class Model {
  now = 0;
  requests = new Map();
  sales = new Map();
  retries = new Map();
  revokedKeys = new Set();
  /** How often each booking, or a request on it, has changed. */
  changes = new Map();

  /** `connected` is the ids of the bookings whose credits a PMS connection posts. */
  constructor(bookings, connected) {
    this.bookings = bookings;
    this.connected = connected;
  }

  snapshot() {
    const copies = {
      bookings: new Map(this.bookings),
      changes: new Map(this.changes),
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
    this.#changed(sale.id);
    return sale;
  }

  save(request, changes) {
    const saved = { firstStatus: changes.status, ...request, ...changes };
    if (saved.kind === "credit" && isGranted(changes)) saved.isWithPms = this.connected.has(saved.bookingId);
    this.requests.set(saved.id, saved);
    this.#changed(saved.bookingId);
    return saved;
  }

  #changed(bookingId) {
    this.changes.set(bookingId, (this.changes.get(bookingId) ?? 0) + 1);
  }

  /** A booking from the PMS with its granted changes, or one made here in the same terms. */
  stay(id) {
    const sale = this.sales.get(id);
    if (sale === undefined) return this.bookings.get(id);
    const { email: guest_email, status, paidCents } = sale;
    const money = { total: totalCentsOf(sale) / 100, received: paidCents / 100 };
    return {
      booking_id: id,
      property: "beach",
      check_out: nightOf(STOCK.nights),
      guest_email,
      status,
      sale,
      ...money,
    };
  }

  booking(person, id) {
    const booking = this.stay(id);
    if (booking === undefined || person.properties?.includes(booking.property) === false) return undefined;
    return person.role !== "guest" || booking.guest_email === person.email ? booking : undefined;
  }

  request(person, id) {
    const request = this.requests.get(id);
    if (request === undefined || !this.booking(person, request.bookingId)) return undefined;
    if (HIDDEN_FROM[request.kind]?.includes(person.role)) return undefined;
    const isAmongStaff = request.kind === "other" && request.askedRole !== "guest";
    return person.role === "guest" && isAmongStaff ? undefined : request;
  }

  requestsOn({ booking_id }) {
    return [...this.requests.values()].filter(({ bookingId }) => bookingId === booking_id);
  }

  /** The sum of a booking's granted credits, or refunds. */
  granted(kind, booking) {
    return sumOf(this.requestsOn(booking).filter((request) => request.kind === kind && counts(request)));
  }

  givenBack(booking) {
    return this.granted("credit", booking) + this.granted("refund", booking);
  }

  today({ property }) {
    return CALENDARS[property].format(this.now - DAY_ENDS_MS);
  }

  grantBy(person, booking) {
    return { grantedBy: person.email, grantedOn: this.today(booking) };
  }

  /** The limit of this person's that the credit would pass, if any. */
  limitPassed(person, booking, amount) {
    if (this.granted("credit", booking) + amount > LIMITS[person.role].booking) return "booking limit";
    const today = this.today(booking);
    const theirs = [...this.requests.values()]
      .filter(
        (request) => request.kind === "credit" && counts(request) && request.property === booking.property,
      )
      .filter(({ grantedBy, grantedOn }) => grantedBy === person.email && grantedOn === today);
    return sumOf(theirs) + amount > LIMITS[person.role].day ? "daily limit" : null;
  }

  /** Why this person's assistant may not grant the credit, or null if it may. */
  obstacle(person, booking, amount) {
    return isCalledOff(booking) || booking.status === "pending"
      ? "hold"
      : this.limitPassed(person, booking, amount);
  }

  /** The earlier write that this call repeats, if it is still remembered. */
  repeated(call) {
    const earlier = this.retries.get(retryName(call));
    if (!(earlier?.until > this.now)) return undefined;
    const made = call.action.files
      ? this.requests.get(earlier.id)
      : call.action.books && this.sales.get(earlier.id);
    return !call.args.idempotency_key && TAKEN_BACK.includes(made?.status) ? undefined : earlier;
  }

  remember(call, id) {
    const until = this.now + (call.args.idempotency_key ? 30 * DAY_MS : 10 * MINUTE_MS);
    this.retries.set(retryName(call), { id, until, args: JSON.stringify(call.args) });
  }
}

function retryName({ person, action, args }) {
  return JSON.stringify([person.email, action.tool, args.idempotency_key ?? args]);
}
