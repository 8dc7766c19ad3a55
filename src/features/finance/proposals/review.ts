import type { ToolContext } from "../../../engine/tools/define.ts";
import { canonicalJson } from "../../../kernel/hashing.ts";
import { conflict, denied, invalid } from "../../../kernel/refusal.ts";
import { say } from "../../../kernel/sentence.ts";
import { findHotel } from "../../hotels/tools/find-hotel.ts";
import { approvedBy } from "../../requests/filing.ts";
import type { Proposal } from "../../requests/review.ts";
import type { HotelRequest } from "../../requests/store/requests.ts";
import { doesTheSame } from "../rules/repeats.ts";
import { isFixRequest } from "../store/proposals.ts";
import { requireNew } from "./drafting.ts";
import { redraft } from "./index.ts";

/** Works the fix out again, since an import may have put things right while it waited. */
export async function proposeFix(request: HotelRequest, context: ToolContext): Promise<Proposal> {
  if (!isFixRequest(request)) throw invalid`This request carries no fix.`;
  const hotel = await findHotel(request.propertyId, context);
  const draft = await requireNew(await redraft(request, hotel, context), context, request.requestId);
  if (!doesTheSame(draft, request)) {
    throw conflict`The figures have changed since this was proposed. Reject it, and run the check again.`;
  }
  const needsSecondPerson = await context.store.proposalsAt(hotel).needSecondPerson();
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
