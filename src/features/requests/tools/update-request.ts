import { z } from "zod";
import { amountArgument, freeText } from "../../../engine/tools/arguments.ts";
import { defineWrite, type ToolContext } from "../../../engine/tools/define.ts";
import { nullable, sentence, staff, text } from "../../../engine/tools/shapes.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { joinSentences, type Sentence, say } from "../../../kernel/sentence.ts";
import { isMoney, kindOf } from "../kind.ts";
import { close, requireTransition } from "../moving.ts";
import { planFee } from "../services/fee.ts";
import { leftToDo, reassess } from "../services/kinds.ts";
import { type HotelRequest, Requests } from "../store/requests.ts";
import { findRequest, requestIdArgument } from "./find-request.ts";
import { requestFields, requestValues } from "./request-view.ts";

const ACTIONS = ["withdraw", "complete", "reject", "mark_posted"] as const;
export const MAX_REFERENCE_CHARACTERS = 100;

export const updateRequest = defineWrite({
  name: "update_request",
  title: "Close a request",
  description:
    "Closes a request: withdraw your own waiting one (all that a guest may do) or an unposted finance fix; complete a service request, never money; reject a waiting one that you could grant; mark_posted a granted one once it is in the PMS.",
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
    fee: amountArgument(
      "With complete: a fee that the guest agreed to. It goes on the to-post list.",
    ).optional(),
  },
  output: {
    ...requestFields,
    fee_request_id: staff(nullable(text)),
    warning: staff(nullable(sentence), "Something to tell the person."),
  },
  example: { request_id: "REQ-7G2M9X4KQ1TB", action: "withdraw" },

  async plan({ request_id, action, fee, ...given }, context) {
    const before = await findRequest(request_id, context);
    const transition = requireTransition(before, action, context);
    if (action === "reject" && given.note === undefined)
      throw invalid`Give the reason as note. The person who asked will read it.`;
    if (action === "mark_posted" && given.reference === undefined)
      throw invalid`Give the posting's reference in the PMS as reference.`;
    if (action !== "mark_posted" && given.reference !== undefined)
      throw invalid`A reference goes only with mark_posted. Put anything else in note.`;

    if (action !== "complete" && fee !== undefined) throw invalid`A fee goes only with complete.`;

    const { request, changes } = close(before, transition, given, context);
    const following =
      given.reference === undefined
        ? undefined
        : await kindOf(before, context).whenPosted?.(before, given.reference, context);
    const charge = fee === undefined ? undefined : await planFee(before, fee, context);
    const warning =
      given.reference === undefined
        ? await reminderOn(request, context)
        : await postingWarning(before, given.reference, context);
    return {
      ref: request.requestId,
      output: {
        ...requestValues({ ...before, ...request }, context),
        fee_request_id: charge?.request.requestId ?? null,
        warning,
      },
      changes: [...changes, ...(following ?? []), ...(charge?.changes ?? [])],
    };
  },

  async replay(requestId, context) {
    const request = await findRequest(requestId, context);
    const [fee] = request.status === "done" ? await new Requests(context).following([request]) : [];
    return {
      ...requestValues(request, context),
      fee_request_id: fee?.requestId ?? null,
      warning: await reminderOn(request, context),
    };
  },
});

async function reminderOn(request: HotelRequest, context: ToolContext): Promise<Sentence | null> {
  if (request.status !== "done" || isMoney(kindOf(request, context))) return null;
  const { obstacle, warnings } = await reassess(request, context);
  const parts = [
    obstacle && say`Check this, as things have changed since it was asked. ${obstacle}`,
    leftToDo(request),
    request.kind === "other" ? warnings : null,
  ].flatMap((part) => part ?? []);
  return parts.length > 0 ? joinSentences(parts) : null;
}

async function postingWarning(
  request: HotelRequest,
  reference: string,
  context: ToolContext,
): Promise<Sentence | null> {
  if (request.status === "reversed")
    return say`This was reversed before it was marked posted. Undoing the posting is now on the to-post list.`;
  const other = await new Requests(context).postedAs(request, reference);
  return other
    ? say`${other.requestId} was posted under the same reference. Check that the PMS has both.`
    : null;
}
