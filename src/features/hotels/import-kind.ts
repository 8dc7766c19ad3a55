import { exactText, field, freeText, wholeNumber } from "../../engine/importing/cells.ts";
import { defineKind } from "../../engine/importing/define.ts";
import type { Values } from "../../engine/importing/values.ts";
import { currencyField, emailField, slugField, timeZoneField, webAddressField } from "../../kernel/fields.ts";
import { describeDefaults, startingValues } from "./limits.ts";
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
    address: { type: freeText(300), isDetail: true },
    phone: { type: exactText(64), aliases: ["telephone"], isDetail: true },
    email: { type: field(emailField), hasPlaceholders: true, isDetail: true },
    booking_url: { type: field(webAddressField), hasPlaceholders: true, isDetail: true },
  },
  derived: {
    dollar: (record, before) => valuesFor(record, before)?.dollarMinor,
    // A hotel that takes no points goes on taking none.
    point_value: (record, before) =>
      before?.point_value === 0 ? 0 : valuesFor(record, before)?.pointValueMinor,
  },
  checkAddition: ({ currency }) => describeDefaults(String(currency)),
  changesAccess: () => true,
  checkChange(before, after) {
    if (before.currency === after.currency) return undefined;
    return "the currency changes and nothing is converted: set the hotel's prices and credit limits again";
  },
});

/** A stored hotel keeps its numbers for as long as it keeps its currency. */
function valuesFor({ currency }: Values, before?: Values): ReturnType<typeof startingValues> | undefined {
  return currency === before?.currency ? undefined : startingValues(String(currency));
}
