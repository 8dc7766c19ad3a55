import { freeText } from "../../../engine/tools/arguments.ts";
import { defineRead } from "../../../engine/tools/define.ts";
import { nullable, record, staff } from "../../../engine/tools/shapes.ts";
import { Requests } from "../store/requests.ts";
import { findRequest, requestIdArgument } from "./find-request.ts";
import { oneRequestInFull, requestInFull } from "./request-in-full.ts";
import { requestRowFields, requestRowValues } from "./request-view.ts";

export const showRequest = defineRead({
  name: "show_request",
  title: "Show a request",
  description: "One request, with what became of it or what approving it would do.",
  toolset: "console",
  permission: "requests:read",
  refusals: ["not_found"],
  input: {
    request_id: requestIdArgument,
    reference: freeText("A reference that is about to be entered.").optional(),
  },
  output: {
    ...requestInFull,
    same_reference: staff(
      nullable(record(requestRowFields)),
      "A request that was posted under that reference.",
    ),
  },
  example: { request_id: "REQ-7G2M9X4KQ1TB" },

  async run({ request_id, reference }, context) {
    const request = await findRequest(request_id, context);
    const other =
      reference === undefined ? undefined : await new Requests(context).postedAs(request, reference);
    const same_reference = other ? requestRowValues({ ...other, askerName: null }, context) : null;
    return { output: { ...(await oneRequestInFull(request, context)), same_reference } };
  },
});
