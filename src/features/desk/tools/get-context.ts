import { defineRead, type ToolContext } from "../../../engine/tools/define.ts";
import {
  desk,
  everyone,
  list,
  money,
  nullable,
  only,
  record,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { businessDate } from "../../../kernel/dates.ts";
import type { Money } from "../../../kernel/money.ts";
import { money as inCurrency } from "../../../kernel/money.ts";
import { assistantLimit, creditRulesAt } from "../../credits/index.ts";
import { feeLimitAt, journalCapAt, Properties, type Property } from "../../hotels/index.ts";
import { policyLanguages } from "../../policies/index.ts";

const MAX_HOTELS = 100;

const limitFields = {
  credit_per_booking: desk(money, "What you may grant alone."),
  credit_per_day: desk(money),
  fees_per_booking: desk(money),
  journal: only("manager", "finance")(money),
};

const hotelFields = {
  property: everyone(text),
  name: everyone(text),
  time_zone: everyone(text),
  currency: everyone(text),
  business_date: everyone(text, "The hotel's today."),
  address: everyone(nullable(text)),
  phone: everyone(nullable(text)),
  email: everyone(nullable(text)),
  booking_url: everyone(nullable(text)),
  policy_languages: everyone(list(text)),
  limits: staff(record(limitFields)),
  feeds: staff(
    list(record({ kind: staff(text), as_of: staff(text) })),
    "A kind that is missing was never loaded.",
  ),
};

export const getContext = defineRead({
  name: "get_context",
  title: "Where am I?",
  description:
    "Gives the group, your role, and your hotels with their ids, date, currency and contact details. Staff also get their limits and how fresh the data is.",
  toolset: "desk",
  permission: "context:read",
  isPublic: true,
  refusals: [],
  input: {},
  output: {
    group: everyone(text),
    group_name: everyone(text),
    role: everyone(text),
    hotels: everyone(list(record(hotelFields)), `The first ${MAX_HOTELS}.`),
  },
  example: {},

  async run(_, context) {
    const { scope, caller, now } = context;
    const place = new Properties(scope);
    const [groupName, all, feeds] = await Promise.all([place.groupName(), place.all(), place.feeds()]);
    const shown = all.slice(0, MAX_HOTELS);
    const languages = await policyLanguages(shown, context);
    const hotels = shown.map((hotel, at) => ({
      property: hotel.propertyId,
      name: hotel.name,
      time_zone: hotel.timeZone,
      currency: hotel.currency,
      business_date: businessDate(now, hotel),
      address: hotel.address,
      phone: hotel.phone,
      email: hotel.email,
      booking_url: hotel.bookingUrl,
      policy_languages: languages[at] ?? [],
      limits: limitValues(hotel, context),
      feeds: feeds
        .filter(({ propertyId }) => propertyId === hotel.propertyId)
        .map(({ kind, asOf }) => ({ kind, as_of: asOf })),
    }));
    return { output: { group: caller.groupId, group_name: groupName, role: caller.role, hotels } };
  },
});

function limitValues(hotel: Property, context: ToolContext): ValuesOf<typeof limitFields> {
  const credit = assistantLimit(creditRulesAt(hotel, context), context.caller.role);
  const amount = (minor: number): Money => inCurrency(minor, hotel.currency);
  return {
    credit_per_booking: amount(credit.perBookingMinor),
    credit_per_day: amount(credit.perDayMinor),
    fees_per_booking: amount(feeLimitAt(hotel)),
    journal: amount(journalCapAt(hotel)),
  };
}
