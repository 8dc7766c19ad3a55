import {
  amount,
  date,
  field,
  freeText,
  hotelCurrency,
  wholeNumber,
} from "../../../engine/importing/cells.ts";
import type { Kind } from "../../../engine/importing/kind.ts";
import { slugField } from "../../../kernel/fields.ts";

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
