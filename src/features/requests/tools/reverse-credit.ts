import { freeText } from "../../../engine/tools/arguments.ts";
import { defineWrite } from "../../../engine/tools/define.ts";
import { close, requireTransition } from "../moving.ts";
import { findRequest, requestIdArgument } from "./find-request.ts";
import { replayStanding, standingFields, standingOf } from "./status-view.ts";

export const reverseCredit = defineWrite({
  name: "reverse_credit",
  title: "Reverse a credit",
  description:
    "Takes back a granted credit, posted or not. It stays on record and stops counting against limits.",
  toolset: "console",
  permission: "credits:reverse",
  tier: 3,
  refusals: ["not_found", "conflict"],
  input: { request_id: requestIdArgument, reason: freeText("Why it is taken back.") },
  output: standingFields,
  example: { request_id: "REQ-7G2M9X4KQ1TB", reason: "Meant for the room next door." },

  async plan({ request_id, reason }, context) {
    const credit = await findRequest(request_id, context);
    const { request, changes } = close(
      credit,
      requireTransition(credit, "reverse", context),
      { note: reason },
      context,
    );
    return { ref: request.requestId, output: standingOf(request), changes };
  },

  replay: replayStanding,
});
