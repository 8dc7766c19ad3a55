import { z } from "zod";
import { defineRead, type ToolContext } from "../../../engine/tools/define.ts";
import {
  integer,
  list,
  money,
  nullable,
  number,
  record,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { datesEndingOn } from "../../../kernel/dates.ts";
import { moneyOrNull } from "../../../kernel/money.ts";
import { invalid, notFound } from "../../../kernel/refusal.ts";
import { joinSentences, type Sentence, say } from "../../../kernel/sentence.ts";
import { findHotels, oldestAsOf, Properties, type Property, propertyArgument } from "../../hotels/index.ts";
import type { HotelDay } from "../checks/morning-check.ts";
import { lastClosedDate } from "../rules/findings.ts";
import {
  type Basis,
  ratiosOf,
  type Trading,
  type TradingDay,
  tradingFromBookings,
  tradingFromStatistics,
  tradingOver,
} from "../rules/trading.ts";
import { Finance } from "../store/feeds.ts";
import { dateArgument } from "./hotel-day.ts";

const MAX_DAYS = 31;
const MAX_HOTELS = 100;
const FEED_OF: Readonly<Record<Basis, string>> = { pms_statistics: "room_stats", bookings: "bookings" };

const figureFields = {
  rooms_sold: staff(nullable(integer)),
  rooms_available: staff(nullable(integer)),
  occupancy_percent: staff(nullable(number)),
  room_revenue: staff(nullable(money)),
  adr: staff(nullable(money)),
  revpar: staff(nullable(money)),
  food_beverage_revenue: staff(nullable(money)),
};

const dayFields = {
  date: staff(text),
  basis: staff(nullable(text), "pms_statistics or bookings. null is no data."),
  ...figureFields,
};

const periodField = staff(
  nullable(record({ days_with_data: staff(integer), ...figureFields })),
  "The series as a whole.",
);

export const reportFields = {
  property: staff(text),
  ...dayFields,
  summary: staff(sentence),
  series: staff(nullable(list(record(dayFields))), "Oldest first."),
  period: periodField,
  as_of: staff(nullable(text)),
};

const hotelRow = record({
  property: staff(text),
  name: staff(text),
  ...dayFields,
  period: periodField,
  as_of: staff(nullable(text)),
});

export const getDailyReport = defineRead({
  name: "get_daily_report",
  title: "Daily report",
  description:
    "Occupancy, ADR, RevPAR and revenue on a business date, at one hotel or, without property, side by side at all. null means unknown, never zero.",
  toolset: "finance",
  permission: "finance:read",
  refusals: ["not_found"],
  input: {
    property: propertyArgument,
    date: dateArgument,
    days: z
      .number()
      .int()
      .min(1)
      .max(MAX_DAYS)
      .optional()
      .describe("Adds this many days, ending on the date."),
  },
  output: {
    ...reportFields,
    hotels: staff(
      nullable(list(hotelRow)),
      "For several hotels. property is then empty, and the figures above are null.",
    ),
  },
  example: { property: "cape-harbour" },

  async run({ property, date, days }, context) {
    const hotels = await findHotels(property, context);
    if (hotels.length > MAX_HOTELS)
      throw invalid`One call reports on at most ${MAX_HOTELS} hotels. Give property.`;
    const rows = await Promise.all(
      hotels.map(async (hotel) => ({
        name: hotel.name,
        ...(await reportOn({ hotel, date: date ?? lastClosedDate(context.now, hotel) }, days, context)),
      })),
    );
    const [first] = rows;
    if (first === undefined) throw notFound`This group has no hotels yet.`;
    if (rows.length === 1) return { output: { ...first, hotels: null } };

    const blank = Object.fromEntries(Object.keys(reportFields).map((name) => [name, null])) as Record<
      keyof typeof reportFields,
      null
    >;
    const summary = say`Each hotel is under hotels, in its own currency. Amounts are never converted or added.`;
    return {
      output: {
        ...blank,
        property: "",
        date: first.date,
        summary,
        hotels: rows,
        as_of: oldestAsOf(rows.map((row) => ({ asOf: row.as_of }))),
      },
    };
  },
});

export async function reportOn(
  day: HotelDay,
  days: number | undefined,
  context: ToolContext,
): Promise<ValuesOf<typeof reportFields>> {
  const { hotel } = day;
  const [series, feeds] = await Promise.all([
    tradingUpTo(day, days ?? 1, context),
    new Properties(context.scope).feedsOf(hotel),
  ]);
  const last = series.at(-1) as TradingDay;
  const bases = series.flatMap(({ basis }) => basis ?? []);
  const period = { days_with_data: bases.length, ...figureValues(tradingOver(series), hotel) };
  return {
    property: hotel.propertyId,
    ...dayValues(last, hotel),
    summary: summaryOf(last, last.date > lastClosedDate(context.now, hotel)),
    series: days === undefined ? null : series.map((each) => dayValues(each, hotel)),
    period: days === undefined ? null : period,
    as_of: oldestAsOf(bases.map((basis) => ({ asOf: feeds.get(FEED_OF[basis]) ?? null }))),
  };
}

async function tradingUpTo(
  { hotel, date }: HotelDay,
  days: number,
  { scope }: ToolContext,
): Promise<TradingDay[]> {
  const finance = new Finance(scope, hotel);
  const dates = datesEndingOn(date, days);
  const span = { from: dates[0] ?? date, to: date };
  const statistics = new Map((await finance.roomStats(span)).map((stats) => [stats.date, stats]));
  const booked = statistics.size < days ? await finance.bookedRooms(span) : { known: null, stays: [] };
  return dates.map((each) => {
    const stats = statistics.get(each);
    return stats ? tradingFromStatistics(stats, hotel.rooms) : tradingFromBookings(each, booked, hotel.rooms);
  });
}

function dayValues(day: TradingDay, hotel: Property): ValuesOf<typeof dayFields> {
  return { date: day.date, basis: day.basis, ...figureValues(day, hotel) };
}

function figureValues(trading: Trading, { currency }: Property): ValuesOf<typeof figureFields> {
  const { occupancyPercent, adrMinor, revparMinor } = ratiosOf(trading);
  return {
    rooms_sold: trading.roomsSold,
    rooms_available: trading.roomsAvailable,
    occupancy_percent: occupancyPercent,
    room_revenue: moneyOrNull(trading.roomRevenueMinor, currency),
    adr: moneyOrNull(adrMinor, currency),
    revpar: moneyOrNull(revparMinor, currency),
    food_beverage_revenue: moneyOrNull(trading.foodBeverageMinor, currency),
  };
}

function summaryOf({ date, basis, roomsAvailable, roomRevenueMinor }: TradingDay, isOpen: boolean): Sentence {
  if (basis === null) {
    return say`No data for ${date}: neither the PMS's statistics nor the bookings cover it. That is not zero trading.`;
  }
  return joinSentences([
    basis === "bookings"
      ? say`Worked out from the bookings and the hotel's room count, as there are no PMS statistics for ${date}.`
      : say`From the PMS's statistics for ${date}.`,
    ...(isOpen ? [say`The day has not closed, so the figures can still change.`] : []),
    ...(roomsAvailable === null
      ? [say`The hotel has no room count, so occupancy and RevPAR are unknown.`]
      : []),
    ...(roomRevenueMinor === null ? [say`A stay has neither rate nor total, so revenue is unknown.`] : []),
  ]);
}
