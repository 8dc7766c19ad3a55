import { defineWrite } from "../../../engine/tools/define.ts";
import { denied, invalid } from "../../../kernel/refusal.ts";
import {
  amountOf,
  bookingOf,
  consoleLink,
  findRequest,
  Requests,
  requestIdArgument,
  requireWaiting,
} from "../../requests/index.ts";
import { assistantLimit, checkCredit, HOLD_REASONS } from "../check.ts";
import { headroom } from "../rules.ts";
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
    const { scope, caller, note } = context;
    const credit = await findRequest(request_id, context);
    const link = consoleLink(credit, context);
    if (credit.kind !== "credit") throw invalid`This request is not a credit. It is decided at ${link}`;
    if (credit.askedBy === caller.personId) {
      throw denied`Nobody approves their own credit. Another manager can decide at ${link}`;
    }
    requireWaiting(credit);

    const booking = await bookingOf(credit, context);
    const check = await checkCredit(credit, booking, await new Requests(scope).onBooking(booking), context);
    const limit = assistantLimit(booking.hotel, context);
    if (check.hold) throw denied`${HOLD_REASONS[check.hold]} A manager must decide in the console: ${link}`;
    if (booking.hotel.consoleOnlyApprovals)
      throw denied`This hotel approves credits only in the console: ${link}`;
    // Once it waits for a second manager it stays in the console, even if that one has room for it.
    if (credit.agreedBy !== null || amountOf(credit).amountMinor > headroom(limit, check.soFar)) {
      throw denied`This is beyond one manager's limit. Two managers must agree, in the console: ${link}`;
    }

    const outcome = check.grant("approved");
    note({ detail: "approved" });
    return {
      ref: credit.requestId,
      output: creditValues({ ...credit, ...outcome }, context),
      changes: [...check.preconditions(limit), ...new Requests(scope).advance(credit, outcome)],
    };
  },

  replay: replayCredit,
});
