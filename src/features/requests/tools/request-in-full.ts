import type { ToolContext } from "../../../engine/tools/define.ts";
import {
  flag,
  nullable,
  only,
  record,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { Staff } from "../../access/index.ts";
import { type Booking, Bookings } from "../../bookings/index.ts";
import { Properties } from "../../hotels/index.ts";
import { isMoney, kindOf } from "../kind.ts";
import { mayMove } from "../moving.ts";
import { stateOf } from "../statuses.ts";
import type { HotelRequest, NamedRequest } from "../store/requests.ts";
import type { RequestAction } from "../transitions.ts";
import { requestRowFields, requestRowValues } from "./request-view.ts";
import { fixFields, reviewFields, reviewValues } from "./review-view.ts";

const stayFields = { guest_name: staff(text), room: staff(nullable(text)), status: staff(text) };

const mayFields = {
  complete: staff(flag),
  reject: staff(flag),
  withdraw: staff(flag),
  mark_posted: staff(flag),
  reverse: staff(flag),
};

export const requestInFull = {
  ...requestRowFields,
  hotel: staff(text),
  stay: only("front_desk", "manager")(nullable(record(stayFields))),
  fix: staff(nullable(record(fixFields)), "What a finance proposal asks for."),
  warning: staff(nullable(sentence)),
  agreed_by: staff(nullable(text)),
  granted_by: staff(nullable(text)),
  granted_at: staff(nullable(text)),
  closed_by: staff(nullable(text)),
  closed_at: staff(nullable(text)),
  review: staff(nullable(record(reviewFields)), "What approving would do, while money waits."),
  may: staff(record(mayFields), "Which buttons to show. Each action checks for itself."),
};

export async function requestsInFull(
  requests: readonly NamedRequest[],
  context: ToolContext,
): Promise<ValuesOf<typeof requestInFull>[]> {
  const names = await new Staff(context.scope).namesOf(requests.flatMap(decidersOf));
  return Promise.all(requests.map((request) => valuesOf(request, names, context)));
}

export async function oneRequestInFull(
  request: NamedRequest,
  context: ToolContext,
): Promise<ValuesOf<typeof requestInFull>> {
  return valuesOf(request, await new Staff(context.scope).namesOf(decidersOf(request)), context);
}

function decidersOf({ agreedBy, grantedBy, closedBy }: HotelRequest): string[] {
  return [agreedBy, grantedBy, closedBy].filter((personId) => personId !== null);
}

async function valuesOf(
  request: NamedRequest,
  names: ReadonlyMap<string, string>,
  context: ToolContext,
): Promise<ValuesOf<typeof requestInFull>> {
  const nameOf = (personId: string | null): string | null => personId && (names.get(personId) ?? personId);
  const kind = kindOf(request, context);
  const awaitsApproval = stateOf(request.status) === "waiting" && isMoney(kind);

  const booking = await stayOf(request, context);
  const hotel = booking?.hotel ?? (await new Properties(context.scope).find(request.propertyId));
  return {
    ...requestRowValues(request, context),
    hotel: hotel?.name ?? request.propertyId,
    fix: kind.details?.(request) ?? null,
    stay: booking ? { guest_name: booking.guestName, room: booking.room, status: booking.status } : null,
    warning: (await kind.warning?.(request, context)) ?? null,
    agreed_by: nameOf(request.agreedBy),
    granted_by: nameOf(request.grantedBy),
    granted_at: request.grantedAt,
    closed_by: nameOf(request.closedBy),
    closed_at: request.closedAt,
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
