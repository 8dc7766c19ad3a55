import { freeText } from "../../../engine/tools/arguments.ts";
import { defineWrite } from "../../../engine/tools/define.ts";
import { formatAmount } from "../../../kernel/money.ts";
import { conflict } from "../../../kernel/refusal.ts";
import { COUNTED_STATUSES } from "../rules.ts";
import { type HotelRequest, Requests } from "../store/requests.ts";
import { findRequest, requestIdArgument } from "./find-request.ts";
import { amountOf } from "./request-view.ts";
import { replayStanding, standingFields, standingOf } from "./status-view.ts";

export function isReversible({ kind, status }: HotelRequest): boolean {
  return kind === "credit" && COUNTED_STATUSES.includes(status);
}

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
    const { scope, caller, now, note } = context;
    const credit = await findRequest(request_id, context);
    if (!isReversible(credit)) {
      throw conflict`Only a granted credit can be reversed, and this request is ${credit.status}.`;
    }
    const outcome = { status: "reversed", closedBy: caller.personId, closedAt: now, note: reason } as const;
    note({
      detail: credit.status === "posted" ? "reversed after posting" : "reversed",
      amount: formatAmount(amountOf(credit)),
      currency: credit.currency,
    });
    return {
      ref: credit.requestId,
      output: standingOf({ ...credit, ...outcome }),
      changes: new Requests(scope).advance(credit, outcome),
    };
  },

  replay: replayStanding,
});
