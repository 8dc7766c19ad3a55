import { defineWrite } from "../../../engine/tools/define.ts";
import { conflict } from "../../../kernel/refusal.ts";
import {
  findRequest,
  hasComeBack,
  kindOf,
  Requests,
  replayStanding,
  requestIdArgument,
  requireTransition,
  standingFields,
  standingOf,
  stateOf,
} from "../../requests/index.ts";
import { PmsPostings } from "../store/postings.ts";

export const sendAgain = defineWrite({
  name: "send_posting_again",
  title: "Send a posting to the PMS again",
  description:
    "Hands a granted request that came back from the PMS to the connection again. It reads the folio before it sends.",
  toolset: "console",
  permission: "requests:update",
  tier: 3,
  refusals: ["not_found", "conflict"],
  input: { request_id: requestIdArgument },
  output: standingFields,
  example: { request_id: "REQ-7G2M9X4KQ1TB" },

  async plan({ request_id }, context) {
    const request = await findRequest(request_id, context);
    requireTransition(request, "mark_posted", context);
    const postings = new PmsPostings(context.scope);
    if (!hasComeBack(request) || !kindOf(request, context).onFolio || stateOf(request.status) !== "granted")
      throw conflict`Only a posting that has failed is sent again.`;
    if (!(await postings.canPost(request)))
      throw conflict`This hotel no longer posts through its PMS connection. Post it by hand.`;
    context.note({ detail: "queued again" });
    // The move changes nothing, and goes through only if nobody has posted it by hand meanwhile.
    const changes = [
      ...new Requests(context).advance(request, { posting: request.posting }),
      ...postings.queue(request),
    ];
    return { ref: request.requestId, output: standingOf(request), changes };
  },

  replay: replayStanding,
});
