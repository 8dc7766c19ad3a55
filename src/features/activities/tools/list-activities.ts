import { z } from "zod";
import { defineRead } from "../../../engine/tools/define.ts";
import { pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import { everyone, integer, list, money, nullable, record, text } from "../../../engine/tools/shapes.ts";
import { localTime, WEEKDAYS } from "../../../kernel/dates.ts";
import { dateField } from "../../../kernel/fields.ts";
import { moneyOrNull } from "../../../kernel/money.ts";
import { findHotel, Properties, propertyArgument } from "../../hotels/index.ts";
import { Activities } from "../store.ts";

const activityView = record({
  activity_id: everyone(text),
  property: everyone(text),
  name: everyone(text),
  description: everyone(nullable(text)),
  days: everyone(list(text), "The weekdays on which it runs."),
  first_date: everyone(nullable(text)),
  last_date: everyone(nullable(text)),
  start_time: everyone(nullable(text), "Local time."),
  duration_minutes: everyone(nullable(integer)),
  min_age: everyone(nullable(integer)),
  max_age: everyone(nullable(integer)),
  price: everyone(nullable(money), "For one person."),
});

export const listActivities = defineRead({
  name: "list_activities",
  title: "List activities",
  description: "Lists a hotel's activities with their days, times, age limits and prices.",
  toolset: "core",
  permission: "activities:read",
  isPublic: true,
  refusals: ["not_found"],
  input: {
    property: propertyArgument,
    date: dateField.optional().describe("Only those that run on this day."),
    age: z.number().int().min(0).max(120).optional().describe("Only those open to a person of this age."),
    ...pageArguments,
  },
  output: { activities: everyone(list(activityView)), as_of: everyone(nullable(text)), ...pageFields },
  example: { property: "beach-resort", age: 8 },

  async run({ property, date, age, ...paging }, context) {
    const { scope, now } = context;
    const hotel = await findHotel(property, context);
    const [page, asOf] = await Promise.all([
      new Activities(scope).list(hotel, { date, age, today: localTime(now, hotel.timeZone).date }, paging),
      new Properties(scope).asOf(hotel, "activities"),
    ]);
    const activities = page.items.map((activity) => ({
      activity_id: activity.activityId,
      property: activity.propertyId,
      name: activity.name,
      description: activity.description,
      days: activity.days ?? WEEKDAYS,
      first_date: activity.firstDate,
      last_date: activity.lastDate,
      start_time: activity.startTime,
      duration_minutes: activity.durationMinutes,
      min_age: activity.minAge,
      max_age: activity.maxAge,
      price: moneyOrNull(activity.priceMinor, hotel.currency),
    }));
    return { output: { activities, as_of: asOf, ...pageValues(page) } };
  },
});
