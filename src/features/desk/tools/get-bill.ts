import { defineRead, type ToolContext } from "../../../engine/tools/define.ts";
import { pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import {
  everyone,
  list,
  money,
  nullable,
  record,
  sentence,
  staff,
  text,
} from "../../../engine/tools/shapes.ts";
import { money as inCurrency, moneyOrNull } from "../../../kernel/money.ts";
import { MAX_PAGE_SIZE, pageOfList } from "../../../kernel/paging.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { type Booking, bookingArguments, findBooking, Rooms } from "../../bookings/index.ts";
import { Finance, type Posting } from "../../finance/index.ts";
import { Properties } from "../../hotels/index.ts";
import { Requests, requestValues } from "../../requests/index.ts";

const lineFields = {
  date: everyone(text),
  type: everyone(nullable(text), "charge, payment or credit."),
  description: everyone(nullable(text)),
  reference: staff(nullable(text)),
  amount: everyone(money, "A payment or a credit is negative."),
};

export const getBill = defineRead({
  name: "get_bill",
  title: "Get a booking's bill",
  description:
    "Lists the charges, payments and credits on a booking's folio, oldest first, and their balance. A credit shows only once it has been posted.",
  toolset: "desk",
  permission: "bookings:read",
  refusals: ["not_found"],
  input: { ...bookingArguments, ...pageArguments },
  output: {
    booking_id: everyone(text),
    property: everyone(text),
    lines: everyone(list(record(lineFields))),
    balance: everyone(nullable(money), "Of all lines, not only this page. null is unknown, never zero."),
    pms_balance: staff(nullable(money), "The booking's own, which may be older or newer than the lines."),
    to_post: staff(
      list(record({ request_id: staff(text), kind: staff(text), amount: staff(nullable(money)) })),
      "Granted here, and not on the folio yet.",
    ),
    note: everyone(nullable(sentence)),
    as_of: everyone(nullable(text)),
    ...pageFields,
  },
  example: { booking_id: "BR-1042" },

  async run({ limit, cursor, ...named }, context) {
    const booking = await findBooking(named, context);
    const { hotel } = booking;
    const [{ certain, unsure }, asOf, earliest, granted] = await Promise.all([
      linesOf(booking, context),
      new Properties(context.scope).asOf(hotel, "postings"),
      new Finance(context.scope, hotel).firstPostingDate({ from: "0001-01-01", to: booking.checkIn }),
      new Requests(context).list(
        { state: "granted", propertyId: hotel.propertyId, bookingId: booking.bookingId },
        { limit: MAX_PAGE_SIZE },
      ),
    ]);
    const page = pageOfList(certain, { limit, cursor });
    const gap = whyUnknown(asOf, certain.length, unsure);
    const note = gap ?? caveatOn(certain, earliest !== undefined);
    const sum = certain.reduce((total, line) => total + line.amountMinor, 0);
    const lines = page.items.map(({ date, type, description, reference, amountMinor }) => ({
      date,
      type,
      description,
      reference,
      amount: inCurrency(amountMinor, hotel.currency),
    }));
    return {
      output: {
        booking_id: booking.bookingId,
        property: hotel.propertyId,
        lines,
        balance: gap ? null : inCurrency(sum, hotel.currency),
        pms_balance: moneyOrNull(booking.balanceMinor, hotel.currency),
        to_post: granted.items.map((request) => requestValues(request, context)),
        note,
        as_of: asOf,
        ...pageValues(page),
      },
    };
  },
});

/**
 * A line that names only a room is taken for this guest's on a day when nobody else had that room. A room move can
 * make that wrong, and we keep no record of moves, so a guest is never shown such a line.
 */
async function linesOf(
  booking: Booking,
  { scope, caller }: ToolContext,
): Promise<{ certain: Posting[]; unsure: number }> {
  const { bookingId, room, checkIn, checkOut, hotel, status } = booking;
  const finance = new Finance(scope, hotel);
  const named = await finance.postingsOn(bookingId);
  if (room === null || !["confirmed", "in_house", "checked_out"].includes(status))
    return { certain: named, unsure: 0 };
  const [inRoom, others] = await Promise.all([
    finance.folioPostings({ from: checkIn, to: checkOut }, { bookingId: null, room }),
    new Rooms(scope).sharing(booking, booking),
  ]);
  const unnamed = inRoom.filter((line) => line.bookingId === null);
  const own = unnamed.filter(
    ({ date }) =>
      caller.guest === null && !others.some((other) => other.checkIn <= date && date <= other.checkOut),
  );
  return {
    certain: [...named, ...own].sort((a, b) => a.date.localeCompare(b.date)),
    unsure: unnamed.length - own.length,
  };
}

function caveatOn(lines: readonly Posting[], reachesArrival: boolean): Sentence | null {
  if (lines.some(({ bookingId }) => bookingId === null))
    return say`Some lines name only the room. If the guest has changed rooms, check the bill in the PMS.`;
  return reachesArrival
    ? null
    : say`The hotel's loaded folios begin after this arrival, so earlier lines may be missing from the balance.`;
}

function whyUnknown(asOf: string | null, lines: number, unsure: number): Sentence | null {
  if (unsure > 0)
    return say`Some lines name only the room, and may be another guest's. They are left out, so the balance is unknown here. The PMS has the whole bill.`;
  if (lines > 0) return null;
  return asOf === null
    ? say`This hotel's folios have never been loaded, so the bill is unknown here. The PMS has it.`
    : say`No line of this booking has been loaded, so its balance is unknown here.`;
}
