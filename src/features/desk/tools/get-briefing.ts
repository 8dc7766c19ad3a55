import { removeInstructions } from "../../../engine/guard/instructions.ts";
import { defineRead } from "../../../engine/tools/define.ts";
import { list, nullable, record, sentence, staff, type Viewer } from "../../../engine/tools/shapes.ts";
import { dateField } from "../../../kernel/fields.ts";
import { joinSentences, say } from "../../../kernel/sentence.ts";
import { type Booking, noteBookings } from "../../bookings/index.ts";
import { findHotels, propertyArgument } from "../../hotels/index.ts";
import { hotelDayFields } from "../briefing/fields.ts";
import { fitDays, hasCutText, isCut } from "../briefing/fit.ts";
import { readDay } from "../briefing/read.ts";

const MAX_CHARACTERS = 12_000;
/** For the note and the fields around the hotels. */
const SPARE_CHARACTERS = 600;
const MAX_HOTELS = 8;

const hotelDays = list(record(hotelDayFields));
export const briefingArguments = {
  property: propertyArgument,
  date: dateField.optional().describe("By default the hotel's today."),
};

export const getBriefing = defineRead({
  name: "get_briefing",
  title: "Get the handover",
  description:
    "The day at your hotels in one call: counts, arrivals and departures with what is special about each, and what waits and why. A manager also gets what needs them, failed morning checks and the week's credits.",
  toolset: "desk",
  permission: "briefing:read",
  refusals: ["not_found"],
  input: briefingArguments,
  output: {
    hotels: staff(hotelDays),
    note: staff(nullable(sentence), "What was left out, and how to get it."),
  },
  example: {},

  async run({ property, date }, context) {
    const all = await findHotels(property, context);
    const days = await Promise.all(all.slice(0, MAX_HOTELS).map((hotel) => readDay(hotel, date, context)));
    const viewer: Viewer = {
      role: context.caller.role,
      guard: (words, spans) => removeInstructions(words, spans).text,
    };
    const hotels = fitDays(
      days,
      (cut) => JSON.stringify(hotelDays.view(cut, viewer)).length <= MAX_CHARACTERS - SPARE_CHARACTERS,
    );
    const isShown = ({ propertyId, bookingId }: Booking): boolean =>
      hotels.some(
        (day) =>
          day.property === propertyId &&
          [...day.arrivals, ...day.departures].some(({ booking_id }) => booking_id === bookingId),
      );
    noteBookings(days.flatMap(({ shown }) => shown).filter(isShown), context);

    const notes = [
      all.length > MAX_HOTELS &&
        say`These are ${MAX_HOTELS} of ${all.length} hotels. Give property for another.`,
      hotels.some(isCut) &&
        say`The lists are cut, and counts has the full numbers. For the rest, use list_bookings with the view arrivals or departures, or list_requests with the state waiting.`,
      hotels.some(hasCutText) &&
        say`A note that ends in … is cut, and the rest may matter. Read it with get_booking.`,
      hotels.some(({ as_of }) => as_of === null) && say`Where as_of is null, no bookings were ever loaded.`,
    ].filter((part) => part !== false);
    return { output: { hotels, note: notes.length > 0 ? joinSentences(notes) : null } };
  },
});
