import { defineRead, type ToolContext } from "../../../engine/tools/define.ts";
import { pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import { list, money, nullable, record, sentence, staff, text } from "../../../engine/tools/shapes.ts";
import { bookingIdField } from "../../../kernel/fields.ts";
import { money as moneyOf } from "../../../kernel/money.ts";
import { pageOfList } from "../../../kernel/paging.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { findBooking } from "../../bookings/index.ts";
import { Properties, propertyArgument } from "../../hotels/index.ts";
import type { HotelDay } from "../checks/morning-check.ts";
import { isSameNumber } from "../rules/pos-checks.ts";
import type { Posting } from "../rules/records.ts";
import { holderOf, type RoomStay } from "../rules/room-stays.ts";
import { totalOf } from "../rules/sums.ts";
import { Finance } from "../store/feeds.ts";
import { dateArgument, findHotelDay, roomArgument } from "./hotel-day.ts";

const lineView = record({
  date: staff(text),
  posting_id: staff(text),
  description: staff(nullable(text)),
  reference: staff(nullable(text)),
  amount: staff(money, "A payment or a credit is negative."),
});

export const getFolio = defineRead({
  name: "get_folio",
  title: "Get a folio",
  description:
    "Lists the PMS postings of a stay: by booking_id, or by the room and a date. It names no guest.",
  toolset: "finance",
  permission: "finance:investigate",
  instead: "get_bill",
  refusals: ["not_found"],
  input: {
    property: propertyArgument,
    room: roomArgument.optional(),
    booking_id: bookingIdField.optional(),
    date: dateArgument,
    ...pageArguments,
  },
  output: {
    property: staff(text),
    booking_id: staff(nullable(text)),
    room: staff(nullable(text)),
    from: staff(text),
    to: staff(text),
    balance: staff(money, "Of all its lines, not only this page."),
    lines: staff(list(lineView)),
    note: staff(nullable(sentence)),
    as_of: staff(nullable(text)),
    ...pageFields,
  },
  example: { property: "cape-harbour", room: "214" },

  async run({ limit, cursor, ...input }, context) {
    const day = await findHotelDay(input, context);
    const { hotel, date } = day;
    const stay = await stayAskedFor(input, day, context);
    const folio = { bookingId: stay?.bookingId ?? null, room: stay?.room ?? input.room ?? null };
    const days = { from: stay?.checkIn ?? date, to: stay?.checkOut ?? date };
    const [postings, feeds] = await Promise.all([
      new Finance(context.scope, hotel).folioPostings(days, folio),
      new Properties(context.scope).feedsOf(hotel),
    ]);
    const page = pageOfList(postings, { limit, cursor });
    const lines = page.items.map(({ date, postingId, description, reference, amountMinor }) => ({
      date,
      posting_id: postingId,
      description,
      reference,
      amount: moneyOf(amountMinor, hotel.currency),
    }));
    const output = {
      property: hotel.propertyId,
      booking_id: folio.bookingId,
      room: folio.room,
      ...days,
      balance: moneyOf(totalOf(postings), hotel.currency),
      lines,
      note: feeds.has("postings") ? caveatOn(stay, postings) : say`This hotel has never imported postings.`,
      as_of: feeds.get("postings") ?? null,
      ...pageValues(page),
    };
    return { output };
  },
});

async function stayAskedFor(
  { booking_id, room }: { booking_id?: string | undefined; room?: string | undefined },
  { hotel, date }: HotelDay,
  context: ToolContext,
): Promise<RoomStay | undefined> {
  const find = (id: string): Promise<RoomStay> =>
    findBooking({ booking_id: id, property: hotel.propertyId }, context);
  if (booking_id !== undefined) return find(booking_id);
  if (room === undefined) throw invalid`Give room or booking_id.`;
  const stays = await new Finance(context.scope, hotel).roomStays(date);
  const inRoom = stays.filter((stay) => isSameNumber(stay.room, room));
  const holder = holderOf(inRoom, date);
  // Found again by its id, so that the audit record names the booking.
  return holder && find(holder.bookingId);
}

function caveatOn(stay: RoomStay | undefined, postings: readonly Posting[]): Sentence | null {
  if (stay === undefined)
    return say`No one booking held this room then, so these are the room's lines of that day.`;
  const isUnsure = ({ bookingId, date }: Posting): boolean =>
    bookingId === null && (date === stay.checkIn || date === stay.checkOut);
  return postings.some(isUnsure)
    ? say`The PMS export names rooms and not bookings, so a line on the first or last day may be another guest's.`
    : null;
}
