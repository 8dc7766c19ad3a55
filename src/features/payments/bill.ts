import type { JobContext } from "../../engine/jobs/job.ts";
import {
  type Operation,
  type OperationContext,
  perform,
  requesterOf,
} from "../../engine/pipeline/operation.ts";
import { outsider } from "../../engine/pipeline/recorded.ts";
import { groupNamed } from "../../engine/services.ts";
import type { Change } from "../../engine/store/database.ts";
import type { Scope } from "../../engine/store/scope.ts";
import type { BookingRef } from "../../kernel/caller.ts";
import { type Booking, Bookings } from "../bookings/index.ts";
import { Notices } from "../notices/index.ts";
import type { MovingContext } from "../requests/index.ts";
import { Reservations, STRIPE } from "../reservations/index.ts";
import type { Bill } from "./rules.ts";

/** For the server's own work, which has no caller. undefined unless the booking was made here. */
export async function billOf(ref: BookingRef, scope: Scope): Promise<Bill | undefined> {
  const booking = await new Bookings(scope).find(ref);
  const reserved = booking && (await new Reservations(scope).of(booking));
  return booking && reserved && { ...reserved, booking };
}

/** Runs one of this feature's operations as the server. Unlike a bare commit, it is planned again if it loses a race. */
export async function asServer<Result>(
  { services, database }: Pick<JobContext, "services" | "database">,
  operation: Operation<Result>,
  args: object,
): Promise<Result> {
  const group = await groupNamed(services, database.groupId);
  return perform(requesterOf(services, group, outsider(group, "system")), operation, args);
}

export function asStripe(groupId: string): MovingContext["caller"] {
  return { groupId, personId: STRIPE, role: "admin" };
}

export function movingAs({ scope, now, note, services, database }: OperationContext): MovingContext {
  return {
    scope,
    now,
    note,
    features: services.features,
    caller: asStripe(database.groupId),
  };
}

export function alert({ hotel, propertyId, bookingId }: Booking, what: string, scope: Scope): Change {
  return new Notices(scope).announce({
    headline: `${what} at ${hotel.name}`,
    path: `/bookings/${propertyId}/${bookingId}`,
  });
}
