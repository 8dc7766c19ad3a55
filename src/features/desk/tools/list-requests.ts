import { z } from "zod";
import { allOf } from "../../../engine/feature.ts";
import { defineRead } from "../../../engine/tools/define.ts";
import { pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import { everyone, list, record } from "../../../engine/tools/shapes.ts";
import { bookingArguments, findBooking } from "../../bookings/index.ts";
import { creditsFeature } from "../../credits/index.ts";
import { financeFeature } from "../../finance/index.ts";
import { findHotel, propertyArgument } from "../../hotels/index.ts";
import {
  idsOf,
  REQUEST_STATES,
  REQUEST_STATUSES,
  Requests,
  requestFields,
  requestsFeature,
  requestValues,
} from "../../requests/index.ts";
import { reservationsFeature } from "../../reservations/index.ts";

const KINDS = allOf([requestsFeature, creditsFeature, reservationsFeature, financeFeature], "requestKinds");

export const listRequests = defineRead({
  name: "list_requests",
  title: "List requests",
  description:
    "Lists service requests, credits, refunds and booking changes with what became of each, newest first, in every status unless filtered. A rejected one has the reason in its note. Those still to be posted have the state granted.",
  toolset: "desk",
  permission: "requests:read",
  refusals: ["not_found"],
  input: {
    status: z.enum(REQUEST_STATUSES).optional(),
    state: z.enum(REQUEST_STATES).optional().describe("waiting is everything that nobody has decided yet."),
    kind: z.enum(idsOf(KINDS)).optional(),
    booking_id: bookingArguments.booking_id.optional(),
    property: propertyArgument.optional(),
    ...pageArguments,
  },
  output: { requests: everyone(list(record(requestFields))), ...pageFields },
  example: { booking_id: "BR-1042" },

  async run({ status, state, kind, booking_id, property, ...paging }, context) {
    const booking =
      booking_id === undefined ? undefined : await findBooking({ booking_id, property }, context);
    const place = booking ?? (property === undefined ? undefined : await findHotel(property, context));
    const page = await new Requests(context).list(
      {
        status,
        state,
        kinds: kind === undefined ? undefined : [kind],
        propertyId: place?.propertyId,
        bookingId: booking?.bookingId,
      },
      paging,
    );
    const requests = page.items.map((request) => requestValues(request, context));
    return { output: { requests, ...pageValues(page) } };
  },
});
