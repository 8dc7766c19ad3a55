import { defineRead } from "../../../engine/tools/define.ts";
import { flag, integer, list, nullable, record, staff, text } from "../../../engine/tools/shapes.ts";
import { addDays, businessDate } from "../../../kernel/dates.ts";
import { dateField } from "../../../kernel/fields.ts";
import { notFound } from "../../../kernel/refusal.ts";
import { findHotel, Properties, propertyArgument } from "../../hotels/index.ts";
import { Inventory } from "../store/inventory.ts";

const NIGHTS_SHOWN = 28;

const nightView = record({
  date: staff(text),
  room_type: staff(text),
  set_aside: staff(integer),
  sold: staff(integer, "Holds that have not lapsed count as sold."),
  left: staff(integer, "Below zero when an import has taken back rooms that were sold."),
  refundable: staff(nullable(flag)),
  free_cancellation_days: staff(nullable(integer)),
});

export const showAllotments = defineRead({
  name: "show_allotments",
  title: "Show a hotel's allotments",
  description:
    "Four weeks of rooms set aside, sold and left. Without a hotel, your first; without a date, from tonight.",
  toolset: "console",
  permission: "allotments:read",
  refusals: ["not_found"],
  input: { property: propertyArgument, from: dateField.optional() },
  output: {
    hotels: staff(list(record({ property: staff(text), name: staff(text) })), "All of your hotels."),
    property: staff(text),
    from: staff(text),
    nights: staff(list(nightView)),
    as_of: staff(nullable(text)),
  },
  example: { property: "beach-resort" },

  async run({ property, from }, context) {
    const { scope, now } = context;
    const hotels = await new Properties(scope).all();
    const chosen = property ?? hotels[0]?.propertyId;
    if (chosen === undefined) throw notFound`This group has no hotels yet. An admin can add them.`;
    const hotel = await findHotel(chosen, context);
    const first = from ?? businessDate(now, hotel);
    const [nights, asOf] = await Promise.all([
      new Inventory(scope).nights(hotel, first, addDays(first, NIGHTS_SHOWN)),
      new Properties(scope).asOf(hotel, "allotments"),
    ]);
    return {
      output: {
        hotels: hotels.map(({ propertyId, name }) => ({ property: propertyId, name })),
        property: hotel.propertyId,
        from: first,
        nights: nights.map(({ date, roomType, rooms, sold, isRefundable, freeCancellationDays }) => ({
          date,
          room_type: roomType,
          set_aside: rooms,
          sold,
          left: rooms - sold,
          refundable: isRefundable,
          free_cancellation_days: freeCancellationDays,
        })),
        as_of: asOf,
      },
    };
  },
});
