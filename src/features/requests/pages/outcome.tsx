import { type Markup, Notice, type Tone } from "../../../engine/pages/components.tsx";
import { showWord } from "../../../engine/pages/format.ts";
import { hasComeBack, isBeingPosted } from "../statuses.ts";
import type { ShownRequest } from "./decisions.tsx";
import { requestTitle } from "./status.tsx";

/** Names a request and says what has become of it. */
export function OutcomeNotice({ request }: { request: ShownRequest }): Markup {
  const [words, tone] = describeOutcome(request);
  return (
    <Notice tone={tone}>
      <strong>{nameOf(request)}.</strong> {words}
    </Notice>
  );
}

/** Finance sees no guest, and a fix may have no booking. */
function nameOf(request: ShownRequest): string {
  const { stay, booking_id, hotel } = request;
  return `${requestTitle(request)} for ${stay ? `${stay.guest_name} (${booking_id})` : (booking_id ?? hotel)}`;
}

function describeOutcome(request: ShownRequest): [string, Tone] {
  const { status, state, to_post, reference, is_money } = request;
  if (state === "waiting")
    return ["One manager has agreed. It is granted once a second manager approves.", "info"];
  if (state === "granted") {
    const approved = to_post.status.startsWith("Approved") ? to_post.status : "Approved";
    if (isBeingPosted(request))
      return [`${approved}. It is on its way to ${request.is_for_folio ? "the PMS" : "Stripe"}.`, "good"];
    if (hasComeBack(request) && !request.is_for_folio)
      return [`Approved. ${request.posting_failure ?? ""} It is on the to-post list.`, "warn"];
    return [`${approved}. It is now on the to-post list.`, "good"];
  }
  if (status === "done") return [is_money ? "Approved. The booking is changed." : "Marked done.", "good"];
  if (status === "posted")
    return [
      `${request.posting === "sent" && request.is_for_folio ? "On the folio" : `Marked ${to_post.done.toLowerCase()}`} as ${reference}.`,
      "good",
    ];
  if (status === "rejected") return ["Rejected. The person who asked can read the reason.", "neutral"];
  return status === "reversed" ? describeReversal(request) : [`${showWord(status)}.`, "neutral"];
}

function describeReversal({ reference, posting, undo }: ShownRequest): [string, Tone] {
  if (isBeingPosted({ posting, reference }))
    return ["Reversed. If it reaches the folio all the same, it is taken off again.", "neutral"];
  if (reference === null) return ["Reversed. It was not marked posted, so do not post it.", "neutral"];
  const posted = `Reversed, but it was posted as ${reference}.`;
  // The first release filed no item for it.
  if (undo === null) return [`${posted} Check that this posting was undone in the PMS.`, "warn"];
  if (undo.is_being_posted)
    return [`${posted} The PMS connection is undoing that. Do not undo it by hand.`, "neutral"];
  return undo.state === "closed"
    ? [`${posted} That posting has been undone.`, "neutral"]
    : [`${posted} Undoing that posting is on the to-post list.`, "warn"];
}
