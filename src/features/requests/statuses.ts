import { DAY_MS } from "../../kernel/dates.ts";

export const REQUEST_STATES = ["waiting", "granted", "closed"] as const;
export type RequestState = (typeof REQUEST_STATES)[number];

const STATE_OF = {
  PENDING: "waiting",
  pending_manager_approval: "waiting",
  pending_approval: "waiting",
  issued: "granted",
  approved: "granted",
  done: "closed",
  posted: "closed",
  reversed: "closed",
  rejected: "closed",
  withdrawn: "closed",
  expired: "closed",
  cancelled: "closed",
} as const satisfies Record<string, RequestState>;

export type RequestStatus = keyof typeof STATE_OF;
export const REQUEST_STATUSES = Object.keys(STATE_OF) as RequestStatus[];

export const WAITING_STATUSES = statusesIn("waiting");
/** Money that counts against a limit: granted and not reversed, posted or not. */
export const COUNTED_STATUSES: readonly RequestStatus[] = [...statusesIn("granted"), "posted"];

export const WAIT_MS = 7 * DAY_MS;

/** While a PMS connection has it in hand, nobody may post it by hand. */
export function isBeingPosted({
  posting,
  reference,
}: {
  posting: string | null;
  reference: string | null;
}): boolean {
  return posting !== null && !hasComeBack({ posting }) && reference === null;
}

export function stateOf(status: RequestStatus): RequestState {
  return STATE_OF[status];
}

export function statusesIn(state: RequestState): readonly RequestStatus[] {
  return REQUEST_STATUSES.filter((status) => STATE_OF[status] === state);
}

/** A request is expired from the moment its time is up, whether or not a job has written that down yet. */
export function statusAt(request: { status: RequestStatus; expiresAt: string }, now: string): RequestStatus {
  return stateOf(request.status) === "waiting" && request.expiresAt <= now ? "expired" : request.status;
}

/** The PMS connection has returned it to staff. */
export function hasComeBack({ posting }: { posting: string | null }): boolean {
  return posting === "failed" || posting === "held";
}
