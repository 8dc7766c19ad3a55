import { DAY_MS } from "../../kernel/dates.ts";
import type { Role } from "../../kernel/roles.ts";

export const SERVICE_KINDS = [
  "late_checkout",
  "early_checkin",
  "activity",
  "date_change",
  "room_change",
  "other",
] as const;
export type Handling = "see" | "grant" | "post";

interface KindRules extends Readonly<Record<Handling, readonly Role[]>> {
  readonly name: string;
  /** Set where the click is there to show that a person meant it, and not to bring in a second person. */
  readonly askerMayApprove?: true;
}

/** A guest sees only their own. Whoever may grant a kind may reject it, and what can be posted is money. */
const SERVICE = {
  see: ["guest", "front_desk", "manager", "finance"],
  grant: ["front_desk", "manager"],
  post: [],
} as const;

const MONEY = {
  see: ["front_desk", "manager", "finance"],
  grant: ["manager"],
  post: ["front_desk", "manager", "finance"],
} as const;

/** A finance proposal. Its proposer may approve it, unless the group requires a second person. */
const FIX = {
  see: ["manager", "finance"],
  grant: ["manager", "finance"],
  post: ["manager", "finance"],
  askerMayApprove: true,
} as const;

const KINDS = {
  late_checkout: { name: "Late check-out", ...SERVICE },
  early_checkin: { name: "Early check-in", ...SERVICE },
  activity: { name: "Activity", ...SERVICE },
  date_change: { name: "Date change", ...SERVICE },
  room_change: { name: "Room change", ...SERVICE },
  other: { name: "Other request", ...SERVICE },
  credit: { name: "Credit", ...MONEY },
  refund: { name: "Refund", ...MONEY, see: ["guest", ...MONEY.see] },
  cancellation: { name: "Cancellation", ...MONEY, askerMayApprove: true },
  // The desk sees no rates, and a new total gives one away.
  price_override: {
    name: "Price override",
    see: ["manager", "finance"],
    grant: ["manager"],
    post: ["manager", "finance"],
    askerMayApprove: true,
  },
  folio_charge: { name: "Folio charge", ...FIX },
  journal: { name: "Journal", ...FIX },
  invoice_hold: { name: "Invoice hold", ...FIX },
} as const satisfies Record<string, KindRules>;

export type RequestKind = keyof typeof KINDS;
export const REQUEST_KINDS = Object.keys(KINDS) as RequestKind[];

export const FIX_KINDS: readonly RequestKind[] = ["folio_charge", "journal", "invoice_hold"];

/** Money is withdrawn by its asker. But an assistant proposes a fix in a person's name, and they may refuse it. */
export function askerMayReject(kind: RequestKind): boolean {
  return FIX_KINDS.includes(kind);
}

export function kindName(kind: RequestKind): string {
  return KINDS[kind].name;
}

export function isMoney(kind: RequestKind): boolean {
  return KINDS[kind].post.length > 0;
}

export function mayHandle(role: Role, handling: Handling, kind: RequestKind): boolean {
  const rules: KindRules = KINDS[kind];
  return rules[handling].includes(role);
}

export function askerMayApprove(kind: RequestKind): boolean {
  const rules: KindRules = KINDS[kind];
  return rules.askerMayApprove ?? false;
}

export function kindsHandledBy(role: Role, handling: Handling): RequestKind[] {
  return REQUEST_KINDS.filter((kind) => mayHandle(role, handling, kind));
}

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
} as const satisfies Record<string, RequestState>;

export type RequestStatus = keyof typeof STATE_OF;
export const REQUEST_STATUSES = Object.keys(STATE_OF) as RequestStatus[];

export const WAITING_STATUSES = statusesIn("waiting");
/** Money that counts against a limit: granted and not reversed, posted or not. */
export const COUNTED_STATUSES: readonly RequestStatus[] = [...statusesIn("granted"), "posted"];

export const WAIT_MS = 7 * DAY_MS;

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

export function requestPath(groupId: string, requestId: string): string {
  return `/console/${groupId}/requests/${requestId}`;
}
