import { type SQL, sql } from "drizzle-orm";
import { requests } from "../schema.ts";
import { REQUEST_STATUSES, type RequestState, type RequestStatus, stateOf } from "../statuses.ts";

export interface RequestFilter {
  readonly status?: RequestStatus | undefined;
  readonly state?: RequestState | undefined;
  readonly kinds?: readonly string[] | undefined;
  readonly propertyId?: string | undefined;
  readonly bookingId?: string | undefined;
  /** When it was asked: for each hotel, from the first instant and before the second. */
  readonly periods?: Readonly<Record<string, readonly [from: string, before: string]>> | undefined;
  /** The default is newest first. */
  readonly oldestFirst?: boolean | undefined;
}

export function wasAskedIn(periods: NonNullable<RequestFilter["periods"]>): SQL {
  const instants = Object.values(periods).flat().sort();
  return sql`${requests.askedAt} BETWEEN ${instants[0] ?? ""} AND ${instants.at(-1) ?? ""}
   AND EXISTS (SELECT 1 FROM json_each(${JSON.stringify(periods)}) AS hotel
     WHERE hotel.key = ${requests.propertyId} AND ${requests.askedAt} >= hotel.value ->> 0 AND ${requests.askedAt} < hotel.value ->> 1)`;
}

export function statusesFor({ status, state }: RequestFilter): RequestStatus[] {
  const statuses = status === undefined ? REQUEST_STATUSES : [status];
  return statuses.filter((candidate) => state === undefined || stateOf(candidate) === state);
}

/** Open requests are few. Closed ones are most, and quicker to find by walking back in time. */
export function isOpen(statuses: readonly RequestStatus[]): boolean {
  return statuses.every((status) => stateOf(status) !== "closed");
}
