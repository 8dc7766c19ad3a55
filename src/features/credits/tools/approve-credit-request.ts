import { defineWrite } from "../../../engine/tools/define.ts";
import { denied, invalid } from "../../../kernel/refusal.ts";
import { Sentence } from "../../../kernel/sentence.ts";
import {
  consoleLink,
  findRequest,
  Requests,
  requestIdArgument,
  requireTransition,
} from "../../requests/index.ts";
import { planFiledCredit } from "../check.ts";
import { creditFields, creditValues, replayCredit } from "./credit-view.ts";

export const approveCreditRequest = defineWrite({
  name: "approve_credit_request",
  title: "Approve a credit",
  description:
    "Approves a waiting credit that someone else asked for, within your limits. Use it only when the manager you are helping has said to.",
  toolset: "core",
  permission: "credits:approve",
  tier: 3,
  refusals: ["not_found", "conflict"],
  input: { request_id: requestIdArgument },
  output: creditFields,
  example: { request_id: "REQ-7G2M9X4KQ1TB" },

  async plan({ request_id }, context) {
    const credit = await findRequest(request_id, context);
    const link = consoleLink(credit, context);
    if (credit.kind !== "credit") throw invalid`This request is not a credit. It is decided at ${link}`;
    requireTransition(credit, "approve", context);

    const { result } = await planFiledCredit(credit, "approve", context);
    if (result instanceof Sentence) throw denied`${result} It is decided in the console: ${link}`;
    context.note({ detail: "approved" });
    return {
      ref: credit.requestId,
      output: creditValues({ ...credit, ...result.outcome }, context),
      changes: [...result.changes, ...new Requests(context).advance(credit, result.outcome)],
    };
  },

  replay: replayCredit,
});
