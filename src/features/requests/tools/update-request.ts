import { z } from "zod";
import { freeText } from "../../../engine/tools/arguments.ts";
import { defineWrite, type ToolContext } from "../../../engine/tools/define.ts";
import { formatAmount } from "../../../kernel/money.ts";
import { conflict, denied, invalid } from "../../../kernel/refusal.ts";
import { requireWaiting } from "../filing.ts";
import { askerMayReject, isMoney, mayHandle, type RequestStatus, stateOf } from "../rules.ts";
import { type HotelRequest, Requests } from "../store/requests.ts";
import { findRequest, requestIdArgument } from "./find-request.ts";
import { amountOf, requestFields, requestValues } from "./request-view.ts";

const ACTIONS = ["withdraw", "complete", "reject", "mark_posted"] as const;
const MAX_REFERENCE_CHARACTERS = 100;

interface Given {
  readonly note?: string | undefined;
  readonly reference?: string | undefined;
}

/** Refuses, or gives the status that closes the request. */
type Closing = (request: HotelRequest, caller: ToolContext["caller"], given: Given) => RequestStatus;

const CLOSINGS: Readonly<Record<(typeof ACTIONS)[number], Closing>> = {
  withdraw(request, caller) {
    if (request.askedBy !== caller.personId) throw denied`Only the person who asked can withdraw a request.`;
    requireWaiting(request);
    return "withdrawn";
  },

  complete(request, caller) {
    if (isMoney(request.kind)) throw denied`Money is never completed. It is approved, then marked posted.`;
    if (!mayHandle(caller.role, "grant", request.kind))
      throw denied`Your role may not complete this request.`;
    requireWaiting(request);
    return "done";
  },

  reject(request, caller, { note }) {
    if (!mayHandle(caller.role, "grant", request.kind)) {
      throw denied`Only someone who could grant this request may reject it.`;
    }
    if (isMoney(request.kind) && request.askedBy === caller.personId && !askerMayReject(request.kind)) {
      throw denied`Nobody decides their own request for money. Withdraw it instead.`;
    }
    if (note === undefined) throw invalid`Give the reason as note. The person who asked will read it.`;
    requireWaiting(request);
    return "rejected";
  },

  mark_posted(request, caller, { reference }) {
    if (!isMoney(request.kind)) throw invalid`Only money is posted. Use complete for a service request.`;
    if (!mayHandle(caller.role, "post", request.kind)) throw denied`Your role may not post this request.`;
    if (reference === undefined) throw invalid`Give the posting's reference in the PMS as reference.`;
    if (request.status === "posted") {
      throw conflict`This was already posted, with the reference "${request.reference ?? ""}". Do not post it again.`;
    }
    if (stateOf(request.status) !== "granted") {
      throw conflict`Only a granted request is posted, and this one is ${request.status}. Nothing was changed.`;
    }
    return "posted";
  },
};

export const updateRequest = defineWrite({
  name: "update_request",
  title: "Close a request",
  description:
    "Closes a request: withdraw your own waiting one (all that a guest may do); complete a service request, never money; reject a waiting one that you could grant; mark_posted a granted one once it is in the PMS.",
  toolset: "desk",
  permission: "requests:update",
  tier: 2,
  refusals: ["not_found", "conflict"],
  input: {
    request_id: requestIdArgument,
    action: z.enum(ACTIONS),
    note: freeText("Needed to reject. The person who asked can read it, even a guest.").optional(),
    reference: freeText("The posting's reference in the PMS. Needed for mark_posted.")
      .max(MAX_REFERENCE_CHARACTERS)
      .optional(),
  },
  output: requestFields,
  example: { request_id: "REQ-7G2M9X4KQ1TB", action: "withdraw" },

  async plan({ request_id, action, ...given }, context) {
    const { scope, caller, now, note } = context;
    const request = await findRequest(request_id, context);
    if (caller.guest !== null && action !== "withdraw") throw denied`A guest may only withdraw a request.`;
    const status = CLOSINGS[action](request, caller, given);
    if (given.reference !== undefined && action !== "mark_posted") {
      throw invalid`A reference goes only with mark_posted. Put anything else in note.`;
    }
    const outcome = {
      status,
      closedBy: caller.personId,
      closedAt: now,
      note: given.note ?? request.note,
      reference: given.reference ?? request.reference,
    };
    note({ detail: status });
    if (request.amountMinor !== null)
      note({ amount: formatAmount(amountOf(request)), currency: request.currency });
    return {
      ref: request.requestId,
      output: requestValues({ ...request, ...outcome }, context),
      changes: new Requests(scope).advance(request, outcome),
    };
  },

  replay: async (requestId, context) => requestValues(await findRequest(requestId, context), context),
});
