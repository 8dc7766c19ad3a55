import { Badge, type Markup, type Tone } from "../../../engine/pages/components.tsx";
import { showMoney } from "../../../engine/pages/format.ts";
import { kindName, type RequestKind, type RequestStatus } from "../rules.ts";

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
};

export function RequestStatusBadge({ status }: { status: string }): Markup {
  const [words, tone] = STATUSES[status as RequestStatus];
  return <Badge tone={tone}>{words}</Badge>;
}

/** "Credit of USD 75.00", or "Late check-out". */
export function requestTitle(request: {
  kind: string;
  amount: Parameters<typeof showMoney>[0] | null;
}): string {
  const name = kindName(request.kind as RequestKind);
  if (request.amount === null) return name;
  return `${name} ${request.kind === "price_override" ? "to" : "of"} ${showMoney(request.amount)}`;
}

export function undoInPms(reference: string): string {
  return `It was already posted as ${reference}, so undo that posting in the PMS.`;
}
