import { slugField } from "../../kernel/fields.ts";
import { amount, date, field, freeText, hotelCurrency, wholeNumber } from "../cells.ts";
import type { Kind } from "../kind.ts";

export const allotments: Kind<"allotments"> = {
  name: "allotments",
  perHotel: true,
  key: ["property", "date", "room_type"],
  columns: {
    property: { type: field(slugField) },
    date: { type: date, required: true, aliases: ["night"] },
    room_type: { type: freeText(200), required: true },
    rooms: { type: wholeNumber(100_000), required: true },
    rate: { type: amount, required: true },
    capacity: { type: wholeNumber(99, { least: 1 }), required: true },
    currency: { type: hotelCurrency },
  },
  mainAmount: "rate",
};
