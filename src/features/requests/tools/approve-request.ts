import { z } from "zod";
import { fingerprintArgument } from "../../../engine/tools/arguments.ts";
import { defineWrite } from "../../../engine/tools/define.ts";
import { conflict, invalid, Refusal } from "../../../kernel/refusal.ts";
import { fingerprintOf, reviewOf } from "../review.ts";
import { Requests } from "../store/requests.ts";
import { findRequest, requestIdArgument } from "./find-request.ts";
import { replayStanding, standingFields, standingOf } from "./status-view.ts";

export const approveRequest = defineWrite({
  name: "approve_request",
  title: "Approve a request",
  description: "Grants a waiting request as its page showed it, or records the first of two agreements.",
  toolset: "console",
  permission: "requests:approve",
  tier: 3,
  refusals: ["not_found", "conflict"],
  input: {
    request_id: requestIdArgument,
    seen: fingerprintArgument,
    acknowledged: z.boolean().default(false),
  },
  output: standingFields,
  example: { request_id: "REQ-7G2M9X4KQ1TB", seen: "0".repeat(64) },

  async plan({ request_id, seen, acknowledged }, context) {
    const request = await findRequest(request_id, context);

    const review = await reviewOf(request, context);
    const { approval, acknowledgement } = review;
    if (approval instanceof Refusal) throw approval;
    if (seen !== fingerprintOf(request, review, approval)) {
      throw conflict`Things changed after you opened the page, so nothing was granted. Look again, then decide.`;
    }
    if (acknowledgement !== null && !acknowledged) {
      throw invalid`Nothing was granted. To approve, also tick: ${acknowledgement}`;
    }

    const step = approval.outcome.status ?? "agreed";
    context.note({ detail: acknowledgement === null ? step : `${step}, acknowledged` });
    return {
      ref: request.requestId,
      output: standingOf({ ...request, ...approval.outcome }),
      changes: [...approval.changes, ...new Requests(context).advance(request, approval.outcome)],
    };
  },

  replay: replayStanding,
});
