import type { ToolContext } from "../../../engine/tools/define.ts";
import {
  desk,
  flag,
  list,
  nullable,
  record,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { say } from "../../../kernel/sentence.ts";
import { Staff } from "../../access/index.ts";
import { type Booking, Bookings } from "../../bookings/index.ts";
import { Properties } from "../../hotels/index.ts";
import { isMoney, kindOf } from "../kind.ts";
import { mayMove } from "../moving.ts";
import { isBeingPosted, stateOf } from "../statuses.ts";
import { type HotelRequest, type NamedRequest, Requests } from "../store/requests.ts";
import type { RequestAction } from "../transitions.ts";
import { requestRowFields, requestRowValues } from "./request-view.ts";
import { fixFields, reviewFields, reviewValues } from "./review-view.ts";
import { standingFields, standingOf } from "./status-view.ts";

/** Of rejections, and as many again of other requests. */
const MAX_ALIKE = 3;

const NOTHING_TO_POST = say`Post nothing. If it has been entered already, give that entry's reference here.`;

const stayFields = {
  guest_name: staff(text),
  room: staff(nullable(text)),
  status: staff(text),
  check_in: staff(text),
  check_out: staff(text),
};

const mayFields = {
  complete: staff(flag),
  reject: staff(flag),
  withdraw: staff(flag),
  mark_posted: staff(flag),
  reverse: staff(flag),
};

export const requestInFull = {
  ...requestRowFields,
  is_money: staff(flag),
  is_for_folio: staff(flag, "False where it is Stripe that carries it out by itself."),
  is_held: staff(flag, "Its posting waits for a manager."),
  hotel: staff(text),
  stay: desk(nullable(record(stayFields))),
  fix: staff(nullable(record(fixFields)), "What a finance proposal asks for, or the facts of a stay."),
  warning: staff(nullable(sentence)),
  agreed_by: staff(nullable(text)),
  granted_by: staff(nullable(text)),
  granted_at: staff(nullable(text)),
  closed_by: staff(nullable(text)),
  closed_at: staff(nullable(text)),
  alike: staff(list(record(requestRowFields)), "The latest of its kind on its booking, rejections first."),
  undo: staff(
    nullable(record({ ...standingFields, is_being_posted: staff(flag) })),
    "The item to undo its posting, once it is reversed.",
  ),
  review: staff(nullable(record(reviewFields)), "What approving would do, while money waits."),
  may: staff(record(mayFields), "Which buttons to show. Each action checks for itself."),
};

/** What is read once for a whole page of requests. */
interface Surroundings {
  readonly names: ReadonlyMap<string, string>;
  readonly alike: readonly NamedRequest[];
  readonly undoItems: readonly HotelRequest[];
}

export async function requestsInFull(
  requests: readonly NamedRequest[],
  context: ToolContext,
): Promise<ValuesOf<typeof requestInFull>[]> {
  const surroundings = await surroundingsOf(requests, context);
  return Promise.all(requests.map((request) => valuesOf(request, surroundings, context)));
}

export async function oneRequestInFull(
  request: NamedRequest,
  context: ToolContext,
): Promise<ValuesOf<typeof requestInFull>> {
  return valuesOf(request, await surroundingsOf([request], context), context);
}

async function surroundingsOf(
  requests: readonly HotelRequest[],
  context: ToolContext,
): Promise<Surroundings> {
  const store = new Requests(context);
  const [names, alike, undoItems] = await Promise.all([
    new Staff(context.scope).namesOf(requests.flatMap(decidersOf)),
    // One more, since a request is among its own like.
    store.alike(requests, MAX_ALIKE + 1),
    store.following(requests.filter(({ status }) => status === "reversed")),
  ]);
  return { names, alike, undoItems };
}

function likeOf(request: HotelRequest, candidates: readonly NamedRequest[]): NamedRequest[] {
  const others = candidates.filter(
    ({ requestId, kind, propertyId, bookingId }) =>
      requestId !== request.requestId &&
      kind === request.kind &&
      propertyId === request.propertyId &&
      bookingId === request.bookingId,
  );
  return [
    ...others.filter(({ status }) => status === "rejected").slice(0, MAX_ALIKE),
    ...others.filter(({ status }) => status !== "rejected").slice(0, MAX_ALIKE),
  ];
}

function decidersOf({ agreedBy, grantedBy, closedBy }: HotelRequest): string[] {
  return [agreedBy, grantedBy, closedBy].filter((personId) => personId !== null);
}

async function valuesOf(
  request: NamedRequest,
  { names, alike, undoItems }: Surroundings,
  context: ToolContext,
): Promise<ValuesOf<typeof requestInFull>> {
  const nameOf = (personId: string | null): string | null => personId && (names.get(personId) ?? personId);
  const kind = kindOf(request, context);
  const awaitsApproval = stateOf(request.status) === "waiting" && isMoney(kind);
  const undo = undoItems.find(({ follows }) => follows === request.requestId);

  const booking = await stayOf(request, context);
  const hotel = booking?.hotel ?? (await new Properties(context.scope).find(request.propertyId));
  const remainder = await kind.remainder?.(request, context);
  const owed = { ...request, ...remainder };
  const row = requestRowValues(owed, context);
  return {
    ...row,
    to_post: remainder?.amountMinor === 0 ? { ...row.to_post, instruction: NOTHING_TO_POST } : row.to_post,
    is_money: isMoney(kind),
    is_for_folio: kind.onFolio !== undefined,
    is_held: request.posting === "held",
    hotel: hotel?.name ?? request.propertyId,
    fix: (await kind.details?.(owed, context)) ?? null,
    stay: booking
      ? {
          guest_name: booking.guestName,
          room: booking.room,
          status: booking.status,
          check_in: booking.checkIn,
          check_out: booking.checkOut,
        }
      : null,
    warning: remainder?.warning ?? (await kind.warning?.(request, context)) ?? null,
    agreed_by: nameOf(request.agreedBy),
    granted_by: nameOf(request.grantedBy),
    granted_at: request.grantedAt,
    closed_by: nameOf(request.closedBy),
    closed_at: request.closedAt,
    alike: likeOf(request, alike).map((other) => requestRowValues(other, context)),
    undo: undo ? { ...standingOf(undo), is_being_posted: isBeingPosted(undo) } : null,
    review: awaitsApproval ? await reviewValues(request, context) : null,
    may: actionsOn(request, context),
  };
}

async function stayOf(request: HotelRequest, { scope }: ToolContext): Promise<Booking | undefined> {
  const { propertyId, bookingId } = request;
  return bookingId === null ? undefined : new Bookings(scope).find({ propertyId, bookingId });
}

function actionsOn(request: HotelRequest, context: ToolContext): ValuesOf<typeof mayFields> {
  const may = (action: RequestAction): boolean => mayMove(request, action, context);
  return {
    complete: may("complete"),
    reject: may("reject"),
    withdraw: may("withdraw"),
    mark_posted: may("mark_posted"),
    reverse: may("reverse"),
  };
}
