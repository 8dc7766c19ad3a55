import { z } from "zod";
import { defineRead } from "../../../engine/tools/define.ts";
import { pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import { list, record, staff } from "../../../engine/tools/shapes.ts";
import { REQUEST_STATES } from "../statuses.ts";
import { Requests } from "../store/requests.ts";
import { requestInFull, requestsInFull } from "./request-in-full.ts";

export const showQueue = defineRead({
  name: "show_queue",
  title: "Show a queue of requests",
  description:
    "The requests in one state at your hotels. Work to do is oldest first; closed ones are newest first.",
  toolset: "console",
  permission: "requests:read",
  refusals: [],
  input: { state: z.enum(REQUEST_STATES), ...pageArguments },
  output: { requests: staff(list(record(requestInFull))), ...pageFields },
  example: { state: "waiting" },

  async run({ state, ...paging }, context) {
    const page = await new Requests(context).list({ state, oldestFirst: state !== "closed" }, paging);
    const stays = page.items.flatMap(({ propertyId, bookingId }) =>
      bookingId ? `${propertyId}/${bookingId}` : [],
    );
    if (stays.length > 0) context.note({ bookings: [...new Set(stays)] });
    return { output: { requests: await requestsInFull(page.items, context), ...pageValues(page) } };
  },
});
