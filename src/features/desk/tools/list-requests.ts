import { z } from "zod";
import { allOf } from "../../../engine/feature.ts";
import { defineRead } from "../../../engine/tools/define.ts";
import { pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import {
  everyone,
  integer,
  list,
  money,
  nullable,
  record,
  staff,
  text,
} from "../../../engine/tools/shapes.ts";
import { dateField } from "../../../kernel/fields.ts";
import { bookingArguments, findBooking } from "../../bookings/index.ts";
import { creditsFeature } from "../../credits/index.ts";
import { financeFeature } from "../../finance/index.ts";
import { findHotel, findHotels, propertyArgument } from "../../hotels/index.ts";
import { paymentsFeature } from "../../payments/index.ts";
import {
  idsOf,
  REQUEST_STATES,
  REQUEST_STATUSES,
  type RequestSum,
  Requests,
  requestFields,
  requestsFeature,
} from "../../requests/index.ts";
import { reservationsFeature } from "../../reservations/index.ts";
import { periodsAt, requestRows, sumFields, sumValues, whoAndWhyFields } from "./request-rows.ts";

const KINDS = allOf(
  [requestsFeature, creditsFeature, reservationsFeature, paymentsFeature, financeFeature],
  "requestKinds",
);

const MAX_SHARES = 20;

const shares = list(record({ name: staff(nullable(text)), count: staff(integer), amount: staff(money) }));

export const listRequests = defineRead({
  name: "list_requests",
  title: "List requests",
  description:
    "Lists service requests, credits, refunds and booking changes with what became of each, newest first, in every status unless filtered. A rejected one has the reason in its note. Those still to be posted have the state granted. It adds the money up: for a week's credits, give kind, from and to.",
  toolset: "desk",
  permission: "requests:read",
  refusals: ["not_found"],
  input: {
    status: z.enum(REQUEST_STATUSES).optional(),
    state: z.enum(REQUEST_STATES).optional().describe("waiting is everything that nobody has decided yet."),
    kind: z.enum(idsOf(KINDS)).optional(),
    booking_id: bookingArguments.booking_id.optional(),
    property: propertyArgument,
    from: dateField.optional().describe("Asked on or after this business date."),
    to: dateField.optional(),
    ...pageArguments,
  },
  output: {
    requests: everyone(list(record({ ...requestFields, ...whoAndWhyFields }))),
    totals: everyone(list(record(sumFields)), "Of all that match, not only this page."),
    by_person: staff(shares, `With kind: what was granted, by who asked. The largest ${MAX_SHARES}.`),
    by_reason: staff(shares, "Likewise, by the words of the reason."),
    ...pageFields,
  },
  example: { booking_id: "BR-1042" },

  async run({ status, state, kind, booking_id, property, from, to, ...paging }, context) {
    const booking =
      booking_id === undefined ? undefined : await findBooking({ booking_id, property }, context);
    const place = booking ?? (property === undefined ? undefined : await findHotel(property, context));
    const periods =
      (from ?? to) === undefined
        ? undefined
        : periodsAt(await findHotels(place?.propertyId, context), from, to);
    const filter = {
      status,
      state,
      periods,
      kinds: kind === undefined ? undefined : [kind],
      propertyId: place?.propertyId,
      bookingId: booking?.bookingId,
    };

    const store = new Requests(context);
    const sharesBy = async (by: "person" | "reason"): Promise<Shares> =>
      kind === undefined ? [] : largestOf(await store.sums(filter, by));
    const [page, sums, by_person, by_reason] = await Promise.all([
      store.list(filter, paging),
      store.sums(filter),
      sharesBy("person"),
      sharesBy("reason"),
    ]);
    const requests = await requestRows(page.items, context);
    return { output: { requests, totals: sums.map(sumValues), by_person, by_reason, ...pageValues(page) } };
  },
});

type Shares = Parameters<typeof shares.view>[0];

function largestOf(sums: readonly RequestSum[]): Shares {
  return sums
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.grantedMinor - a.grantedMinor)
    .slice(0, MAX_SHARES)
    .map((sum) => ({ name: sum.label, ...sumValues(sum) }));
}
