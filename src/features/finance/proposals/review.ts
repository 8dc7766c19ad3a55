import type { ToolContext } from "../../../engine/tools/define.ts";
import { canonicalJson } from "../../../kernel/hashing.ts";
import { conflict, denied, invalid } from "../../../kernel/refusal.ts";
import { say } from "../../../kernel/sentence.ts";
import { findHotel } from "../../hotels/index.ts";
import {
  approvedBy,
  type HotelRequest,
  POST_IN_PMS,
  type RequestKind,
  type Review,
} from "../../requests/index.ts";
import type { Fix } from "../rules/fixes.ts";
import { doesTheSame } from "../rules/repeats.ts";
import { isFixRequest, Proposals } from "../store/proposals.ts";
import { requireNew } from "./drafting.ts";
import { fixValues } from "./fix-view.ts";
import { chargeOnFolio } from "./folio-charge.ts";
import { redraft } from "./index.ts";
import { remainderOf } from "./still-owed.ts";

/** Works the fix out again, since an import may have put things right while it waited. */
async function reviewFix(request: HotelRequest, context: ToolContext): Promise<Review> {
  if (!isFixRequest(request)) throw invalid`This request carries no fix.`;
  const hotel = await findHotel(request.propertyId, context);
  const draft = await requireNew(await redraft(request, hotel, context), context, request.requestId);
  if (!doesTheSame(draft, request)) {
    throw conflict`The figures have changed since this was proposed. Reject it, and run the check again.`;
  }
  const needsSecondPerson = await new Proposals(context.scope, hotel).needSecondPerson();
  const isOwn = request.askedBy === context.caller.personId;
  return {
    effects: [],
    consequences: draft.consequences,
    reasons: [say`Nothing changes in the books until a person approves it.`],
    acknowledgement: null,
    basis: [draft.subject, draft.amountMinor, canonicalJson(request.fix)],
    approval:
      needsSecondPerson && isOwn
        ? denied`This group requires a second person. Someone else in finance, or a manager, must decide.`
        : { outcome: approvedBy(hotel, context), changes: draft.preconditions },
  };
}

/** Its proposer may approve it, unless the group requires a second person. */
function fixKind(kind: Fix["kind"], name: string): RequestKind {
  const roles = ["manager", "finance"] as const;
  return {
    kind,
    name,
    see: roles,
    grant: roles,
    post: roles,
    askerMayApprove: true,
    askerMayReject: true,
    isFix: true,
    review: reviewFix,
    remainder: remainderOf,
    details: async (request) => (isFixRequest(request) ? fixValues(request, request.currency) : null),
  };
}

const POST_IN_LEDGER = {
  ...POST_IN_PMS,
  instruction: "Post it in the ledger, then enter the journal's reference here.",
  referenceLabel: "Ledger reference",
};

export const FIX_KINDS = [
  { ...fixKind("folio_charge", "Folio charge"), onFolio: chargeOnFolio },
  { ...fixKind("journal", "Journal"), toPost: POST_IN_LEDGER },
  fixKind("invoice_hold", "Invoice hold"),
];
