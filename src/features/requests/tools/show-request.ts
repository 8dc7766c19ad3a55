import { defineRead } from "../../../engine/tools/define.ts";
import { findRequest, requestIdArgument } from "./find-request.ts";
import { oneRequestInFull, requestInFull } from "./request-in-full.ts";

export const showRequest = defineRead({
  name: "show_request",
  title: "Show a request",
  description: "One request, with what became of it or what approving it would do.",
  toolset: "console",
  permission: "requests:read",
  refusals: ["not_found"],
  input: { request_id: requestIdArgument },
  output: requestInFull,
  example: { request_id: "REQ-7G2M9X4KQ1TB" },

  async run({ request_id }, context) {
    return { output: await oneRequestInFull(await findRequest(request_id, context), context) };
  },
});
