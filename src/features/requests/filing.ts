import { allOf } from "../../engine/feature.ts";
import { type MarkedText, marked, marksOf } from "../../engine/guard/marks.ts";
import type { Change } from "../../engine/store/database.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import { businessDate, later } from "../../kernel/dates.ts";
import { canonicalJson } from "../../kernel/hashing.ts";
import { newId } from "../../kernel/ids.ts";
import { conflict, denied } from "../../kernel/refusal.ts";
import { ownWords, type Sentence } from "../../kernel/sentence.ts";
import { searchWords } from "../../kernel/words.ts";
import { type Booking, Bookings } from "../bookings/index.ts";
import type { Property } from "../hotels/index.ts";
import { Notices } from "../notices/index.ts";
import { idsOf, isMoney, kindOf } from "./kind.ts";
import type { MovingContext } from "./moving.ts";
import { stateOf, WAIT_MS } from "./statuses.ts";
import { type HotelRequest, type RequestOutcome, Requests } from "./store/requests.ts";

type Ask = Pick<HotelRequest, "kind" | "details" | "amountMinor" | "status"> &
  Partial<Pick<HotelRequest, "particulars">>;

/** Of services, and as many again of money. */
const MAX_WAITING = { guest: 10, staff: 50 };
/** In any status, so that asking and withdrawing cannot make a booking ever slower to read. */
const MAX_OF_A_GUEST = 200;

/** A new request on a booking, by the caller. `earlier` is the booking's requests so far. */
export function draftRequest(
  booking: Booking,
  ask: Ask,
  earlier: readonly HotelRequest[],
  context: ToolContext,
): HotelRequest {
  if (context.caller.guest !== null && earlier.length >= MAX_OF_A_GUEST) {
    throw denied`You have made ${MAX_OF_A_GUEST} requests on this booking, which is the most. Ask the front desk.`;
  }
  const rejected = earlier.find((request) => request.status === "rejected" && isSameAsk(request, ask));
  if (rejected) {
    throw conflict`The same request was rejected as ${rejected.requestId}, with the reason "${rejected.note ?? ""}". Do not ask again unchanged.`;
  }
  return { ...newRequest(booking.hotel, ask, context), bookingId: booking.bookingId };
}

export function newRequest(
  hotel: Pick<Property, "propertyId" | "currency">,
  ask: Ask,
  { caller, now }: Pick<MovingContext, "caller" | "now">,
): HotelRequest {
  return {
    particulars: null,
    ...ask,
    groupId: caller.groupId,
    requestId: newId("REQ"),
    propertyId: hotel.propertyId,
    bookingId: null,
    marks: marksOf(ask.details),
    currency: hotel.currency,
    askedBy: caller.personId,
    askedRole: caller.role,
    askedAt: now,
    expiresAt: later(now, WAIT_MS),
    agreedBy: null,
    agreedAt: null,
    grantedBy: null,
    grantedAt: null,
    grantedOn: null,
    closedBy: null,
    closedAt: null,
    note: null,
    reference: null,
    subject: null,
    fix: null,
    follows: null,
    posting: null,
    postingFailure: null,
    isAheadOfPms: null,
  };
}

/** Case, accents and punctuation do not make a request a different one. */
function isSameAsk(a: Ask, b: Ask): boolean {
  const words = (ask: Ask): string => searchWords(ask.details).join(" ");
  const facts = (ask: Ask): string => canonicalJson([ask.kind, ask.amountMinor, ask.particulars ?? null]);
  return facts(a) === facts(b) && words(a) === words(b);
}

/** `earlier` is as for `draftRequest`. */
export function fileRequest(
  request: HotelRequest,
  booking: Booking,
  earlier: readonly HotelRequest[],
  context: ToolContext,
): Change[] {
  const room = stateOf(request.status) === "waiting" ? [requireRoom(request, booking, earlier, context)] : [];
  // A credit planned while this text was not yet there must look again.
  const alert = textsOf(request).some(({ spans }) => spans.length > 0)
    ? [new Bookings(context.scope).touch(booking)]
    : [];
  return [...room, ...addRequest(request, booking.hotel, context), ...alert];
}

/** If it waits, the group's chat hears of it. */
export function addRequest(request: HotelRequest, hotel: Property, context: ToolContext): Change[] {
  context.note({ request: request.requestId, detail: request.status });
  const added = new Requests(context).add(request);
  if (stateOf(request.status) !== "waiting") return added;
  const headline = `${kindOf(request, context).name} waiting for a decision at ${hotel.name}`;
  return [
    ...added,
    new Notices(context.scope).announce({ headline, path: `/requests/${request.requestId}` }),
  ];
}

function requireRoom(
  request: HotelRequest,
  booking: Booking,
  earlier: readonly HotelRequest[],
  context: ToolContext,
): Change {
  const isGuests = context.caller.guest !== null;
  const most = MAX_WAITING[isGuests ? "guest" : "staff"];
  const wantsMoney = isMoney(kindOf(request, context));
  const kinds = idsOf(allOf(context.features, "requestKinds").filter((kind) => isMoney(kind) === wantsMoney));
  const waiting = earlier.filter(
    ({ kind, status, askedRole }) =>
      kinds.includes(kind) && stateOf(status) === "waiting" && (askedRole === "guest") === isGuests,
  );
  if (waiting.length >= most) {
    throw denied`${most} requests already wait on this booking, which is the most. Withdraw one, or wait for staff to decide.`;
  }
  return new Requests(context).fewerWaitingThan(most, booking, kinds);
}

export function detailsOf({ details, marks }: HotelRequest): MarkedText {
  return marked(details, marks);
}

/** All that whoever asked could write freely. */
export function textsOf(request: HotelRequest): MarkedText[] {
  const { activity_id, room } = request.particulars ?? {};
  return [
    detailsOf(request),
    ...[activity_id, room].flatMap((text) => (text === undefined ? [] : marked(text))),
  ];
}

/** Asking again for what was taken back, refused or never decided is no repeat, and is judged afresh. */
export function isTakenBack({ status }: { status: string }): boolean {
  return ["withdrawn", "reversed", "rejected", "expired"].includes(status);
}

export function approvedBy(hotel: Property, { caller, now }: ToolContext): RequestOutcome {
  return {
    status: "approved",
    grantedBy: caller.personId,
    grantedAt: now,
    grantedOn: businessDate(now, hotel),
  };
}

export function consoleLink(request: HotelRequest, { settings }: ToolContext): Sentence {
  return ownWords(`${settings.BASE_URL}/console/${request.groupId}/requests/${request.requestId}`);
}
