import { Badge, type Markup, type Tone } from "../../../engine/pages/components.tsx";
import type { ViewOf } from "../../../engine/tools/shapes.ts";
import { showMoney } from "../../../kernel/money.ts";
import { isBeingPosted, type RequestStatus } from "../statuses.ts";
import type { requestRowFields } from "../tools/request-view.ts";

export type Row = ViewOf<typeof requestRowFields>;

const STATUSES: Readonly<Record<RequestStatus, readonly [string, Tone]>> = {
  PENDING: ["To do", "info"],
  pending_manager_approval: ["Needs approval", "warn"],
  pending_approval: ["Needs approval", "warn"],
  issued: ["To post", "info"],
  approved: ["To post", "info"],
  done: ["Done", "good"],
  posted: ["Posted", "good"],
  reversed: ["Reversed", "bad"],
  rejected: ["Rejected", "bad"],
  withdrawn: ["Withdrawn", "neutral"],
  expired: ["Expired", "neutral"],
  cancelled: ["Cancelled", "neutral"],
};

export function RequestStatusBadge({ request }: { request: Row }): Markup {
  const { status, state, to_post } = request;
  if (state === "granted" && isBeingPosted(request)) return <Badge tone="info">Posting</Badge>;
  const [words, tone] = STATUSES[status as RequestStatus];
  const own = state === "granted" ? to_post.status : status === "posted" && to_post.done;
  return <Badge tone={tone}>{own || words}</Badge>;
}

/** "Credit of USD 75.00", or "Late check-out". */
export function requestTitle({ name, amount_word, amount }: Row): string {
  return amount === null ? name : `${name} ${amount_word} ${showMoney(amount)}`;
}

/** Its reference once it has one, else the reason that was given. */
export function outcomeOf({ status, note, reference, to_post }: Row): string | null {
  if (reference === null) return note;
  return status === "reversed"
    ? `Reversed after it was posted as ${reference}`
    : `${to_post.reference_label} ${reference}`;
}
