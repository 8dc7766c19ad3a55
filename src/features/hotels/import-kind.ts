import { field, freeText, wholeNumber } from "../../engine/importing/cells.ts";
import type { Kind } from "../../engine/importing/kind.ts";
import { currencyField, slugField, timeZoneField } from "../../kernel/fields.ts";
import { invalid } from "../../kernel/refusal.ts";

export const properties: Kind<"properties"> = {
  name: "properties",
  perHotel: false,
  key: ["property"],
  columns: {
    property: { type: field(slugField), required: true, aliases: ["property_id"] },
    name: { type: freeText(200), required: true },
    time_zone: { type: field(timeZoneField), required: true },
    currency: { type: field(currencyField), required: true },
    rooms: { type: wholeNumber(100_000) },
    city: { type: freeText(200) },
  },
  checkChange(before, after) {
    if (before.currency === after.currency) return undefined;
    if (before.has_bookings) {
      throw invalid`currency: a hotel with bookings cannot change its currency, ${String(before.currency)}`;
    }
    if (before.has_stock) {
      throw invalid`currency: a hotel with allotments, journeys or coupons cannot change its currency, ${String(before.currency)}`;
    }
    if (before.has_finance) {
      throw invalid`currency: a hotel with finance data cannot change its currency, ${String(before.currency)}`;
    }
    return "the currency changes and nothing is converted: set the hotel's prices and credit limits again";
  },
};
