import { defineRead } from "../../../engine/tools/define.ts";
import { list, nullable, record, staff, text } from "../../../engine/tools/shapes.ts";
import { noteBookings } from "../../bookings/index.ts";
import { findHotel, findHotels } from "../../hotels/index.ts";
import { hotelDayFields } from "../briefing/fields.ts";
import { readDay } from "../briefing/read.ts";
import { briefingArguments } from "./get-briefing.ts";

/** The same day for a person, whose page needs no cutting. */
export const showToday = defineRead({
  name: "show_today",
  title: "Show a hotel's day",
  description: "One hotel's briefing in full, and the hotels to choose from.",
  toolset: "console",
  permission: "briefing:read",
  refusals: ["not_found"],
  input: briefingArguments,
  output: {
    day: staff(nullable(record(hotelDayFields))),
    hotels: staff(list(record({ id: staff(text), name: staff(text) }))),
  },
  example: { property: "beach-resort" },

  async run({ property, date }, context) {
    const all = await findHotels(undefined, context);
    const hotel = property === undefined ? all[0] : await findHotel(property, context);
    const day = hotel ? await readDay(hotel, date, context) : null;
    noteBookings(day?.shown ?? [], context);
    return { output: { day, hotels: all.map(({ propertyId, name }) => ({ id: propertyId, name })) } };
  },
});
