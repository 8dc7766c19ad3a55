import type { ToolContext } from "../../../engine/tools/define.ts";
import { nullable, staff, text, type ValuesOf } from "../../../engine/tools/shapes.ts";
import { stateOf } from "../statuses.ts";
import type { HotelRequest } from "../store/requests.ts";
import { findRequest } from "./find-request.ts";

/** Where a request stands. */
export const standingFields = {
  request_id: staff(text),
  status: staff(text),
  state: staff(text),
  reference: staff(nullable(text), "In the PMS, once posted. A reversal keeps it."),
};

type Standing = ValuesOf<typeof standingFields>;

export function standingOf({ requestId, status, reference }: HotelRequest): Standing {
  return { request_id: requestId, status, state: stateOf(status), reference };
}

export async function replayStanding(requestId: string, context: ToolContext): Promise<Standing> {
  return standingOf(await findRequest(requestId, context));
}
