import type { ToolContext } from "../../engine/tools/define.ts";
import { canonicalJson, sha256 } from "../../kernel/hashing.ts";
import { denied, invalid } from "../../kernel/refusal.ts";
import { proposeCredit } from "../credits/review.ts";
import { proposeFix } from "../finance/proposals/review.ts";
import { proposeCancellation } from "../reservations/changes/cancellation.ts";
import { proposePriceOverride } from "../reservations/changes/price-override.ts";
import { proposeRefund } from "../reservations/changes/refund.ts";
import type { Approver, Proposal } from "./review.ts";
import { askerMayApprove, mayHandle, type RequestKind, type ServiceKind } from "./rules.ts";
import type { HotelRequest } from "./store/requests.ts";

/** A new kind of request does not compile until it has its line here. Service requests are done, not approved. */
const APPROVERS: Readonly<Partial<Record<RequestKind, Approver>>> = {
  credit: proposeCredit,
  refund: proposeRefund,
  cancellation: proposeCancellation,
  price_override: proposePriceOverride,
  folio_charge: proposeFix,
  journal: proposeFix,
  invoice_hold: proposeFix,
} satisfies Record<Exclude<RequestKind, ServiceKind>, Approver>;

/** The kind's own proposal, under the rules that hold for every kind. */
export async function propose(request: HotelRequest, context: ToolContext): Promise<Proposal> {
  const approver = APPROVERS[request.kind];
  if (approver === undefined) throw invalid`A service request is marked done, not approved.`;
  const proposal = await approver(request, context);
  const { role, personId } = context.caller;
  if (!mayHandle(role, "grant", request.kind))
    return { ...proposal, approval: denied`A manager must decide.` };
  if (request.askedBy === personId && !askerMayApprove(request.kind)) {
    return { ...proposal, approval: denied`Nobody approves their own request. Another manager must decide.` };
  }
  return proposal;
}

export function fingerprintOf({ requestId }: HotelRequest, { basis }: Proposal): string {
  return sha256(canonicalJson([requestId, ...basis]));
}
