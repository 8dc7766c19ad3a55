import { holdsInstruction } from "../../engine/guard/instructions.ts";
import type { Announcement } from "../../engine/pipeline/recorded.ts";
import type { Change } from "../../engine/store/database.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import { businessDate, later } from "../../kernel/dates.ts";
import { newId } from "../../kernel/ids.ts";
import { conflict } from "../../kernel/refusal.ts";
import { ownWords, type Sentence } from "../../kernel/sentence.ts";
import { searchWords } from "../../kernel/words.ts";
import { type Booking, Bookings } from "../bookings/index.ts";
import type { Property } from "../hotels/index.ts";
import { kindName, requestPath, stateOf, WAIT_MS } from "./rules.ts";
import { type HotelRequest, type RequestOutcome, Requests } from "./store/requests.ts";

type Ask = Pick<HotelRequest, "kind" | "details" | "amountMinor" | "status">;

/** A new request on a booking, by the caller. `earlier` is the booking's requests so far. */
export function draftRequest(
  booking: Booking,
  ask: Ask,
  earlier: readonly HotelRequest[],
  context: ToolContext,
): HotelRequest {
  const rejected = earlier.find((request) => request.status === "rejected" && isSameAsk(request, ask));
  if (rejected) {
    throw conflict`The same request was rejected as ${rejected.requestId}, with the reason "${rejected.note ?? ""}". Do not ask again unchanged.`;
  }
  return { ...newRequest(booking.hotel, ask, context), bookingId: booking.bookingId };
}

export function newRequest(hotel: Property, ask: Ask, { caller, now }: ToolContext): HotelRequest {
  return {
    ...ask,
    groupId: caller.groupId,
    requestId: newId("REQ"),
    propertyId: hotel.propertyId,
    bookingId: null,
    currency: hotel.currency,
    askedBy: caller.personId,
    askedRole: caller.role,
    askedAt: now,
    expiresAt: later(now, WAIT_MS),
    agreedBy: null,
    grantedBy: null,
    grantedAt: null,
    grantedOn: null,
    closedBy: null,
    closedAt: null,
    note: null,
    reference: null,
    subject: null,
    fix: null,
  };
}

/** Case, accents and punctuation do not make a request a different one. */
function isSameAsk(a: Ask, b: Ask): boolean {
  const words = (ask: Ask): string => searchWords(ask.details).join(" ");
  return a.kind === b.kind && a.amountMinor === b.amountMinor && words(a) === words(b);
}

export function fileRequest(request: HotelRequest, booking: Booking, { scope, note }: ToolContext): Change[] {
  note({ request: request.requestId, detail: request.status });
  // A credit planned while this text was not yet there must look again.
  const alert = holdsInstruction(request.details) ? [new Bookings(scope).touch(booking)] : [];
  return [new Requests(scope).add(request), ...alert];
}

/** What a plan that files this request announces. */
export function announceIfWaiting(request: HotelRequest, { hotel }: { hotel: Property }): Announcement[] {
  if (stateOf(request.status) !== "waiting") return [];
  const headline = `${kindName(request.kind)} waiting for a decision at ${hotel.name}`;
  return [{ headline, path: requestPath(request.groupId, request.requestId) }];
}

export function approvedBy(hotel: Property, { caller, now }: ToolContext): RequestOutcome {
  return {
    status: "approved",
    grantedBy: caller.personId,
    grantedAt: now,
    grantedOn: businessDate(now, hotel),
  };
}

export function requireWaiting(request: HotelRequest): void {
  if (stateOf(request.status) !== "waiting") {
    throw conflict`This request is no longer waiting: it is ${request.status}. Nothing was changed.`;
  }
}

export function consoleLink(request: HotelRequest, { settings }: ToolContext): Sentence {
  return ownWords(settings.BASE_URL + requestPath(request.groupId, request.requestId));
}
