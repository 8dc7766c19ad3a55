import type { RequestKind } from "../kind.ts";
import type { HotelRequest } from "./requests.ts";

/** Someone else's request as a guest gets it: what it is and where it stands. With no asker, it is not theirs to withdraw. */
export function withoutWordsOrNames(request: HotelRequest, known: RequestKind | undefined): HotelRequest {
  const { kind, particulars } = request;
  // Both are free text, unless the activity was checked against the programme.
  const { room: _room, activity_id, ...facts } = particulars ?? {};
  const shown = { ...facts, ...(kind === "activity" && activity_id !== undefined && { activity_id }) };
  return {
    ...request,
    details: known?.hasServersWords ? request.details : "Filed for this stay by someone else.",
    marks: null,
    particulars: Object.keys(shown).length > 0 ? shown : null,
    note: null,
    reference: null,
    postingFailure: null,
    askedBy: "",
    agreedBy: null,
    grantedBy: null,
    closedBy: null,
  };
}
