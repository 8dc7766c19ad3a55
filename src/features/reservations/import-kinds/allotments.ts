import {
  amount,
  date,
  field,
  freeText,
  hotelCurrency,
  wholeNumber,
} from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { slugField } from "../../../kernel/fields.ts";
import { allotments } from "../schema.ts";

export const allotmentsKind = defineKind({
  name: "allotments",
  perHotel: true,
  table: allotments,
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
});
