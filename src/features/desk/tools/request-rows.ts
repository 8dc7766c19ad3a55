import type { ToolContext } from "../../../engine/tools/define.ts";
import {
  desk,
  everyone,
  integer,
  money,
  nullable,
  only,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { addDays, earlierOf, instantIn, laterOf } from "../../../kernel/dates.ts";
import { money as inCurrency } from "../../../kernel/money.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { ownWords, type Sentence } from "../../../kernel/sentence.ts";
import { Bookings } from "../../bookings/index.ts";
import type { Property } from "../../hotels/index.ts";
import {
  type HotelRequest,
  kindOf,
  type NamedRequest,
  type RequestFilter,
  type RequestSum,
  type requestFields,
  requestValues,
  returnedWordsOf,
  stateOf,
  toPostWordsOf,
  whyItWaits,
} from "../../requests/index.ts";

const EVER = { from: "2000-01-01", to: "2999-12-31" };

/** What staff need of a request in a list, beyond the request itself. */
export const whoAndWhyFields = {
  guest_name: desk(nullable(text)),
  room: desk(nullable(text)),
  why_waiting: staff(nullable(sentence)),
  next_step: everyone(nullable(sentence)),
  still_owed: only("manager", "finance")(
    nullable(money),
    "Set when a fix must be posted for less than its amount.",
  ),
};

export type RequestRow = ValuesOf<typeof requestFields & typeof whoAndWhyFields>;

export async function requestRows(
  requests: readonly NamedRequest[],
  context: ToolContext,
): Promise<RequestRow[]> {
  const refs = requests.flatMap(({ propertyId, bookingId }) =>
    bookingId === null ? [] : { propertyId, bookingId },
  );
  const bookings = refs.length > 0 ? await new Bookings(context.scope).findAll(refs) : [];
  return Promise.all(
    requests.map(async (request) => {
      const booking = bookings.find(
        ({ propertyId, bookingId }) => propertyId === request.propertyId && bookingId === request.bookingId,
      );
      const remainder = await kindOf(request, context).remainder?.(request, context);
      return {
        ...requestValues(request, context),
        guest_name: booking?.guestName ?? null,
        room: booking?.room ?? null,
        why_waiting: await whyItWaits(request, context),
        next_step: remainder?.warning ?? nextStepOn(request, context),
        still_owed: remainder ? inCurrency(remainder.amountMinor, request.currency) : null,
      };
    }),
  );
}

/** Only where something has gone wrong, and a person must act. */
export function nextStepOn(request: HotelRequest, context: ToolContext): Sentence | null {
  if (stateOf(request.status) !== "granted") return null;
  const kind = kindOf(request, context);
  const returned = returnedWordsOf(request, kind);
  if (context.caller.guest !== null) return returned ? ownWords(returned.forGuest) : null;
  return returned || kind.isUrgent ? ownWords(toPostWordsOf(request, kind).instruction) : null;
}

export const sumFields = {
  kind: everyone(text),
  currency: everyone(text),
  count: everyone(integer),
  amount: everyone(money, "Granted and not reversed."),
  waiting: everyone(money),
};

export function sumValues({
  kind,
  currency,
  count,
  grantedMinor,
  waitingMinor,
}: RequestSum): ValuesOf<typeof sumFields> {
  return {
    kind,
    currency,
    count,
    amount: inCurrency(grantedMinor, currency),
    waiting: inCurrency(waitingMinor, currency),
  };
}

/** Each hotel's own business days, both included. */
export function periodsAt(
  hotels: readonly Property[],
  from: string = EVER.from,
  to: string = EVER.to,
): RequestFilter["periods"] {
  if (from > to) throw invalid`from is later than to.`;
  const [first, last] = [laterOf(from, EVER.from), earlierOf(to, EVER.to)];
  const start = (date: string, { dayCutoff, timeZone }: Property): string =>
    instantIn(date, dayCutoff, timeZone);
  return Object.fromEntries(
    hotels.map((hotel) => [hotel.propertyId, [start(first, hotel), start(addDays(last, 1), hotel)]]),
  );
}
