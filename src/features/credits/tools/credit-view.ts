import type { ToolContext } from "../../../engine/tools/define.ts";
import { everyone, money, nullable, sentence, text, type ValuesOf } from "../../../engine/tools/shapes.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { amountOf, consoleLink, findRequest, type HotelRequest, stateOf } from "../../requests/index.ts";

export const creditFields = {
  request_id: everyone(text),
  status: everyone(
    text,
    "issued, approved or pending_manager_approval; later posted, rejected and the like.",
  ),
  state: everyone(text, "waiting, granted or closed."),
  amount: everyone(money),
  booking_id: everyone(nullable(text)),
  property: everyone(text),
  approval_url: everyone(nullable(sentence), "Where a manager decides, while it waits."),
  next_step: everyone(sentence),
};

export function creditValues(
  credit: HotelRequest,
  context: ToolContext,
  why?: Sentence,
): ValuesOf<typeof creditFields> {
  const state = stateOf(credit.status);
  const nextSteps = {
    waiting: say`${why ?? say`It is not granted yet.`} A manager must decide, so do not promise it to the guest.`,
    granted: say`Granted. It reaches the bill once it is posted in the PMS.`,
    closed: say`This credit is closed.`,
  };
  return {
    request_id: credit.requestId,
    status: credit.status,
    state,
    amount: amountOf(credit),
    booking_id: credit.bookingId,
    property: credit.propertyId,
    approval_url: state === "waiting" ? consoleLink(credit, context) : null,
    next_step: nextSteps[state],
  };
}

export async function replayCredit(
  requestId: string,
  context: ToolContext,
): Promise<ValuesOf<typeof creditFields>> {
  return creditValues(await findRequest(requestId, context), context);
}
