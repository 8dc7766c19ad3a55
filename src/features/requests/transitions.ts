// Every way in which a request moves on. The tools, the console's buttons and the docs all read this table.

import type { Actor } from "../../kernel/caller.ts";
import { conflict, denied, invalid, type Refusal } from "../../kernel/refusal.ts";
import { ROLE_NAMES } from "../../kernel/roles.ts";
import { isMoney, type KindRules } from "./kind.ts";
import { COUNTED_STATUSES, isBeingPosted, type RequestStatus, statusesIn } from "./statuses.ts";
import type { HotelRequest } from "./store/requests.ts";

export type RequestAction =
  | "approve"
  | "complete"
  | "reject"
  | "withdraw"
  | "mark_posted"
  | "reverse"
  | "expire"
  | "cancel"
  | "supersede";

export interface Transition {
  readonly action: RequestAction;
  readonly of: "any" | "service" | "money" | "reversible" | "change" | "fix";
  readonly from: readonly RequestStatus[];
  readonly to: RequestStatus;
  /** `grant` and `post` are the roles that the kind names. */
  readonly by: "grant" | "post" | "asker" | "server";
  /** For the docs. */
  readonly remark: string;
}

const WAITING = statusesIn("waiting");
const GRANTED = statusesIn("granted");

export const TRANSITIONS: readonly Transition[] = [
  {
    action: "approve",
    of: "money",
    from: WAITING,
    to: "approved",
    by: "grant",
    remark:
      "It is `done` if the click itself carries it out, and stays waiting after the first of two clicks",
  },
  { action: "complete", of: "service", from: WAITING, to: "done", by: "grant", remark: "" },
  { action: "reject", of: "any", from: WAITING, to: "rejected", by: "grant", remark: "It needs a `note`" },
  {
    action: "withdraw",
    of: "any",
    from: WAITING,
    to: "withdrawn",
    by: "asker",
    remark: "It is all that a guest may do",
  },
  {
    action: "withdraw",
    of: "fix",
    from: GRANTED,
    to: "withdrawn",
    by: "grant",
    remark: "Its exception is open again. Not while a PMS connection is posting it",
  },
  {
    action: "mark_posted",
    of: "money",
    from: GRANTED,
    to: "posted",
    by: "post",
    remark: "It needs a `reference`. A [PMS connection](../operating/pms.md) takes this step by itself",
  },
  {
    action: "reverse",
    of: "reversible",
    from: COUNTED_STATUSES,
    to: "reversed",
    by: "grant",
    remark: "If it was posted, undoing that goes on the to-post list",
  },
  {
    action: "mark_posted",
    of: "reversible",
    from: ["reversed"],
    to: "reversed",
    by: "post",
    remark: "It was reversed while someone was posting it. Undoing that goes on the to-post list",
  },
  {
    action: "reverse",
    of: "change",
    from: GRANTED,
    to: "reversed",
    by: "grant",
    remark: "The booking is again as the PMS has it",
  },
  {
    action: "supersede",
    of: "change",
    from: GRANTED,
    to: "cancelled",
    by: "server",
    remark: "A later total was approved before this one was posted",
  },
  {
    action: "expire",
    of: "any",
    from: WAITING,
    to: "expired",
    by: "server",
    remark: "Nobody decided in time",
  },
  {
    action: "cancel",
    of: "service",
    from: WAITING,
    to: "cancelled",
    by: "server",
    remark: "Its booking was cancelled",
  },
  {
    action: "cancel",
    of: "money",
    from: GRANTED,
    to: "cancelled",
    by: "server",
    remark: "It was a new booking, and was cancelled before the PMS had it",
  },
];

type Moved = Pick<HotelRequest, "status" | "askedBy" | "reference" | "posting">;
type Mover = Pick<Actor, "personId" | "role">;

/** The step that this person's action takes, or why it takes none. */
export function transitionFor(
  action: RequestAction,
  request: Moved,
  kind: KindRules,
  mover: Mover,
): Transition | Refusal {
  const rows = TRANSITIONS.filter((row) => row.action === action && isOf(row, kind));
  const row = rows.find(({ from }) => from.includes(request.status));
  const [any] = rows;
  if (any === undefined) return wrongKind(action);
  if (action === "withdraw" && kind.isFix && request.status === "posted")
    return conflict`This was already posted, so it cannot be withdrawn. Correct it where it was posted.`;
  const obstacle = wrongPerson(row ?? any, request, kind, mover);
  if (obstacle) return obstacle;

  if (action === "mark_posted" && request.reference !== null) {
    return conflict`This was already posted, with the reference "${request.reference}". Do not post it again.`;
  }
  if (action === "mark_posted" && isBeingPosted(request)) {
    return conflict`The PMS connection or Stripe is carrying this out. Do not post it by hand: it returns to the to-post list if that fails.`;
  }
  if (action === "withdraw" && row && isBeingPosted(request))
    return conflict`The PMS connection is posting this, so it cannot be withdrawn unless that fails.`;
  if (action === "mark_posted" && request.posting === "held" && !kind.grant.includes(mover.role))
    return denied`The booking has changed since this was granted, or its payment is disputed. A manager must decide whether it is posted.`;
  if (row) return row;
  return any.from === WAITING
    ? conflict`This request is no longer waiting: it is ${request.status}. Nothing was changed.`
    : conflict`Only a granted request is ${any.to}, and this one is ${request.status}. Nothing was changed.`;
}

/** For a PMS connection that has read its own line back. */
export function postedTransition({ status }: Moved): Transition | undefined {
  return TRANSITIONS.find(({ action, from }) => action === "mark_posted" && from.includes(status));
}

/** For the steps that the server takes, in SQL. */
export function serverTransition(action: "expire" | "cancel" | "supersede"): Transition {
  return TRANSITIONS.find((row) => row.action === action) as Transition;
}

function isOf({ of }: Transition, kind: KindRules): boolean {
  const kinds = {
    any: true,
    service: !isMoney(kind),
    money: isMoney(kind),
    reversible: kind.undoneBy !== undefined,
    change: kind.changesBooking,
    fix: kind.isFix,
  };
  return kinds[of] ?? false;
}

function wrongKind(action: RequestAction): Refusal {
  if (action === "complete") return denied`Money is never completed. It is approved, then marked posted.`;
  if (action === "reverse") return conflict`This kind of request cannot be reversed.`;
  return invalid`A service request is not ${action === "approve" ? "approved" : "posted"}. Use complete when it is done.`;
}

function wrongPerson(
  { action, by }: Transition,
  request: Moved,
  kind: KindRules,
  { personId, role }: Mover,
): Refusal | undefined {
  const isOwn = request.askedBy === personId;
  if (by === "asker") return isOwn ? undefined : denied`Only the person who asked can withdraw a request.`;
  if (role === "guest") return denied`A guest may only withdraw a request.`;

  const roles = by === "server" ? [] : kind[by];
  if (!roles.includes(role)) {
    const names = roles.map((allowed) => ROLE_NAMES[allowed].toLowerCase()).join(" or ");
    return action === "approve"
      ? denied`A manager must decide.`
      : denied`Your role may not do that with this request. Ask: ${names}.`;
  }
  if (!isOwn || !isMoney(kind)) return undefined;
  if (action === "approve" && !kind.askerMayApprove)
    return denied`Nobody approves their own request. Another manager must decide.`;
  if (action === "reject" && !kind.askerMayReject)
    return denied`Nobody decides their own request for money. Withdraw it instead.`;
  return undefined;
}
