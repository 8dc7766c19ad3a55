import { z } from "zod";
import { allOf } from "../../../engine/feature.ts";
import { defineRead } from "../../../engine/tools/define.ts";
import { opaque, pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import { list, nullable, record, staff, text } from "../../../engine/tools/shapes.ts";
import { refOf } from "../../../kernel/caller.ts";
import { DEFAULT_PAGE_SIZE } from "../../../kernel/paging.ts";
import { Properties } from "../../hotels/index.ts";
import { REQUEST_STATES } from "../statuses.ts";
import { type HotelRequest, Requests } from "../store/requests.ts";
import { requestInFull, requestsInFull } from "./request-in-full.ts";

const choices = list(record({ id: staff(text), name: staff(text) }));

export const showQueue = defineRead({
  name: "show_queue",
  title: "Show a queue of requests",
  description:
    "The requests in one state at your hotels. Work to do is oldest first; closed ones are newest first.",
  toolset: "console",
  permission: "requests:read",
  refusals: [],
  input: {
    state: z.enum(REQUEST_STATES),
    property: z.string().optional(),
    kind: z.string().optional(),
    keep: z
      .array(z.string())
      .max(DEFAULT_PAGE_SIZE)
      .default([])
      .describe("Requests to show in their places, whatever has become of them."),
    ...pageArguments,
  },
  output: {
    requests: staff(list(record(requestInFull))),
    hotels: staff(choices, "To filter by."),
    kinds: staff(choices, "To filter by."),
    previous_cursor: staff(
      nullable(opaque),
      "Empty if the page before is the first, and null if there is none.",
    ),
    ...pageFields,
  },
  example: { state: "waiting" },

  async run({ state, property, kind, keep, ...paging }, context) {
    const store = new Requests(context);
    const oldestFirst = state !== "closed";
    const filter = {
      state,
      oldestFirst,
      propertyId: property,
      kinds: kind === undefined ? undefined : [kind],
    };
    const [page, previous_cursor, kept, hotels] = await Promise.all([
      store.list(filter, paging),
      store.previousCursor(filter, paging),
      store.findAll(keep),
      new Properties(context.scope).all(),
    ]);
    const byId = new Map([...page.items, ...kept].map((request) => [request.requestId, request]));
    const shown = [...byId.values()].sort((a, b) => (oldestFirst ? byAge(a, b) : byAge(b, a)));

    const stays = shown.flatMap(({ propertyId, bookingId }) =>
      bookingId ? refOf({ propertyId, bookingId }) : [],
    );
    if (stays.length > 0) context.note({ bookings: [...new Set(stays)] });
    const kinds = allOf(context.features, "requestKinds").filter(({ see }) =>
      see.includes(context.caller.role),
    );
    return {
      output: {
        requests: await requestsInFull(shown, context),
        hotels: hotels.map(({ propertyId, name }) => ({ id: propertyId, name })),
        kinds: kinds.map(({ kind, name }) => ({ id: kind, name })),
        previous_cursor,
        ...pageValues(page),
      },
    };
  },
});

/** The order of the list in the store. */
function byAge(a: HotelRequest, b: HotelRequest): number {
  return a.askedAt + a.requestId < b.askedAt + b.requestId ? -1 : 1;
}
