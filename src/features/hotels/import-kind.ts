import { field, freeText, wholeNumber } from "../../engine/importing/cells.ts";
import { defineKind } from "../../engine/importing/define.ts";
import { currencyField, slugField, timeZoneField } from "../../kernel/fields.ts";
import { properties } from "./schema.ts";

export const propertiesKind = defineKind({
  name: "properties",
  perHotel: false,
  table: properties,
  columns: {
    property: { type: field(slugField), required: true, aliases: ["property_id"] },
    name: { type: freeText(200), required: true },
    time_zone: { type: field(timeZoneField), required: true },
    currency: { type: field(currencyField), required: true },
    rooms: { type: wholeNumber(100_000) },
    city: { type: freeText(200) },
  },
  changesAccess: () => true,
  checkChange(before, after) {
    if (before.currency === after.currency) return undefined;
    return "the currency changes and nothing is converted: set the hotel's prices and credit limits again";
  },
});
