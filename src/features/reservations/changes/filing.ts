// What the tools share that only ask: nothing happens until a manager decides in the console.

import type { ToolContext, WritePlan } from "../../../engine/tools/define.ts";
import {
  everyone,
  money,
  nullable,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { moneyOrNull } from "../../../kernel/money.ts";
import { say } from "../../../kernel/sentence.ts";
import type { Booking } from "../../bookings/index.ts";
import {
  consoleLink,
  draftRequest,
  fileRequest,
  findRequest,
  type HotelRequest,
  kindOf,
  Requests,
  stateOf,
} from "../../requests/index.ts";

export const changeFields = {
  request_id: everyone(text),
  status: everyone(text, "pending_approval; later approved, done, rejected and the like."),
  state: everyone(text, "waiting, granted or closed."),
  amount: everyone(nullable(money), "The refund, or the new total."),
  booking_id: everyone(nullable(text)),
  property: everyone(text),
  approval_url: staff(nullable(sentence), "Where a manager decides, while it waits."),
  next_step: everyone(sentence),
};

type ChangeValues = ValuesOf<typeof changeFields>;

export async function planBookingChange(
  booking: Booking,
  ask: Pick<HotelRequest, "kind" | "details" | "amountMinor">,
  context: ToolContext,
): Promise<WritePlan<ChangeValues>> {
  const earlier = await new Requests(context).onBooking(booking);
  const request = draftRequest(booking, { ...ask, status: "pending_approval" }, earlier, context);
  return {
    ref: request.requestId,
    output: changeValues(request, context),
    changes: fileRequest(request, booking, earlier, context),
  };
}

export async function replayBookingChange(requestId: string, context: ToolContext): Promise<ChangeValues> {
  return changeValues(await findRequest(requestId, context), context);
}

export function changeValues(request: HotelRequest, context: ToolContext): ChangeValues {
  const state = stateOf(request.status);
  const nextSteps = {
    waiting: kindOf(request, context).askerMayApprove
      ? context.caller.role === "manager"
        ? say`Nothing has changed yet. A manager must open approval_url and approve it there.`
        : say`Nothing has changed yet: the booking stands until a manager approves. list_requests shows what became of it.`
      : say`It is not granted yet. A manager who did not ask for it must decide, so do not promise it.`,
    granted:
      request.kind === "refund"
        ? say`Approved, and still to be paid back.`
        : say`Approved. It holds here from now on, and staff still have to make it in the PMS.`,
    closed: say`This request is closed: it is ${request.status}.`,
  };
  return {
    request_id: request.requestId,
    status: request.status,
    state,
    amount: moneyOrNull(request.amountMinor, request.currency),
    booking_id: request.bookingId,
    property: request.propertyId,
    approval_url: state === "waiting" ? consoleLink(request, context) : null,
    next_step: nextSteps[state],
  };
}
