import type { Change } from "../../engine/store/database.ts";
import type { ToolContext } from "../../engine/tools/define.ts";
import type { Actor } from "../../kernel/caller.ts";
import { formatAmount } from "../../kernel/money.ts";
import { Refusal } from "../../kernel/refusal.ts";
import { Bookings } from "../bookings/index.ts";
import { newRequest } from "./filing.ts";
import { kindOf } from "./kind.ts";
import { hasComeBack } from "./statuses.ts";
import { type HotelRequest, type RequestOutcome, Requests } from "./store/requests.ts";
import { amountOf } from "./tools/request-view.ts";
import { type RequestAction, type Transition, transitionFor } from "./transitions.ts";

/** What it takes to move a request, which a job has too. */
export type MovingContext = Pick<ToolContext, "scope" | "features" | "now" | "note"> & {
  readonly caller: Pick<Actor, "groupId" | "personId" | "role">;
};

export interface Move {
  readonly request: HotelRequest;
  readonly changes: readonly Change[];
}

export function mayMove(request: HotelRequest, action: RequestAction, context: ToolContext): boolean {
  return !(transitionFor(action, request, kindOf(request, context), context.caller) instanceof Refusal);
}

export function requireTransition(
  request: HotelRequest,
  action: RequestAction,
  context: ToolContext,
): Transition {
  const transition = transitionFor(action, request, kindOf(request, context), context.caller);
  if (transition instanceof Refusal) throw transition;
  return transition;
}

/** Takes a step that closes the request. */
export function close(
  request: HotelRequest,
  { to }: Transition,
  given: Pick<RequestOutcome, "note" | "reference" | "posting">,
  context: MovingContext,
): Move {
  const { caller, now, note } = context;
  // A request that is closed already keeps the words of whoever closed it.
  const closing =
    request.status === to
      ? {}
      : { status: to, closedBy: caller.personId, closedAt: now, note: given.note ?? request.note };
  const posting = given.posting ?? (hasComeBack(request) ? null : request.posting);
  const outcome = {
    ...closing,
    posting,
    postingFailure: null,
    reference: given.reference ?? request.reference,
    isAheadOfPms: to === "posted",
  };
  const closed = { ...request, ...outcome };
  const isPostedAndReversed = to === "reversed" && closed.reference !== null;

  note({ detail: isPostedAndReversed ? "reversed after posting" : to });
  if (request.amountMinor !== null)
    note({ amount: formatAmount(amountOf(request)), currency: request.currency });
  const requests = new Requests(context);
  const undo = isPostedAndReversed ? requests.add(undoItem(closed, context)) : [];
  // Decisions that rest on the changed booking must look again.
  const { propertyId, bookingId } = request;
  const isUnchanged = bookingId === null || to !== "reversed" || !kindOf(request, context).changesBooking;
  const touch = isUnchanged ? [] : [new Bookings(context.scope).touch({ propertyId, bookingId })];
  return { request: closed, changes: [...requests.advance(request, outcome), ...undo, ...touch] };
}

function undoItem(reversed: HotelRequest, context: MovingContext): HotelRequest {
  const { requestId, bookingId, amountMinor, reference, closedBy, closedAt, note } = reversed;
  const kind = kindOf(reversed, context).undoneBy ?? "";
  const details = `${requestId} was reversed after it was posted as ${reference}. The reason: ${note}`;
  const item = newRequest(reversed, { kind, details, amountMinor, status: "approved" }, context);
  return {
    ...item,
    bookingId,
    follows: requestId,
    askedBy: closedBy ?? item.askedBy,
    askedRole: "manager",
    grantedBy: closedBy,
    grantedAt: closedAt,
  };
}
