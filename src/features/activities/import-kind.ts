import {
  amount,
  date,
  exactText,
  field,
  freeText,
  hotelCurrency,
  weekdays,
  wholeNumber,
} from "../../engine/importing/cells.ts";
import { defineKind } from "../../engine/importing/define.ts";
import { slugField, timeField } from "../../kernel/fields.ts";
import { invalid } from "../../kernel/refusal.ts";
import { activities } from "./schema.ts";

export const activitiesKind = defineKind({
  name: "activities",
  perHotel: true,
  table: activities,
  columns: {
    activity_id: { type: exactText(64), required: true },
    name: { type: freeText(200), required: true },
    property: { type: field(slugField) },
    description: { type: freeText(2000) },
    days: { type: weekdays },
    first_date: { type: date },
    last_date: { type: date },
    start_time: { type: field(timeField) },
    duration_minutes: { type: wholeNumber(100_000) },
    min_age: { type: wholeNumber(120) },
    max_age: { type: wholeNumber(120) },
    price: { type: amount },
    currency: { type: hotelCurrency },
  },
  period: { start: "first_date", end: "last_date" },
  mainAmount: "price",
  check({ first_date, last_date, min_age, max_age }) {
    if (first_date && last_date && last_date < first_date) throw invalid`last_date is before first_date`;
    if (typeof max_age === "number" && max_age < Number(min_age)) throw invalid`max_age is below min_age`;
  },
});
