import { defineRead, type Plan, type ToolContext } from "../../../engine/tools/define.ts";
import { pageArguments, pageValues } from "../../../engine/tools/paging.ts";
import {
  everyone,
  flag,
  integer,
  list,
  money,
  nullable,
  record,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { DAY_MS, later } from "../../../kernel/dates.ts";
import { dateField } from "../../../kernel/fields.ts";
import { money as moneyOf } from "../../../kernel/money.ts";
import { type PageRequest, pageOfList } from "../../../kernel/paging.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { Properties, type Property } from "../../hotels/index.ts";
import { journeyQuote, SEATS_SHOWN } from "../offers.ts";
import { offerIdOf } from "../rules/offer-id.ts";
import { hasDeparted } from "../rules/offers.ts";
import { isSamePlace, isSameRoute, type Route, readingsOf } from "../rules/places.ts";
import type { JourneyMode } from "../rules/reservations.ts";
import { type Forecast, Inventory, type Journey } from "../store/inventory.ts";
import {
  offerIdField,
  placeArgument,
  searchFields,
  sellerFields,
  sellerValues,
  stillSelling,
  suggestions,
} from "./offer-search.ts";

const FORECAST_FRESH_MS = DAY_MS;

const forecastView = record({
  summary: everyone(text),
  high_c: everyone(nullable(integer)),
  low_c: everyone(nullable(integer)),
});

const weatherFields = {
  weather: everyone(nullable(forecastView), "At the destination on arrival. null when there is no forecast."),
  weather_as_of: everyone(nullable(text)),
  weather_stale: everyone(nullable(flag), "True when the forecast is over 24 hours old."),
};

const offerFields = {
  offer_id: offerIdField,
  property: everyone(text, "The hotel that sells it."),
  carrier: everyone(nullable(text)),
  number: everyone(nullable(text)),
  origin: everyone(text),
  destination: everyone(text),
  date: everyone(text),
  departs: everyone(text, "Local time at the origin."),
  arrival_date: everyone(text),
  arrives: everyone(text, "Local time at the destination."),
  price: everyone(money, "For one traveler."),
  seats_left: everyone(integer),
  free_seats: everyone(list(text), "Some of the seats that can be chosen."),
  ...sellerFields,
  ...weatherFields,
};

export const journeyOffers = { offers: everyone(list(record(offerFields))), ...searchFields };

export const searchFlights = defineRead({
  name: "search_flights",
  title: "Search flights",
  description:
    "Finds the flights that the hotels sell, with local times, price, seats left and the destination's weather.",
  toolset: "travel",
  listedWith: ["journeys"],
  permission: "offers:read",
  refusals: [],
  input: {
    origin: placeArgument("Such as New York."),
    destination: placeArgument("Such as Miami."),
    date: dateField.describe("The day of departure."),
    ...pageArguments,
  },
  output: journeyOffers,
  example: { origin: "New York", destination: "Miami", date: "2030-03-14" },

  run({ origin, destination, ...search }, context) {
    return searchJourneys({ mode: "flight", routes: [{ origin, destination }], ...search }, context);
  },
});

export const searchTrains = defineRead({
  name: "search_trains",
  title: "Search trains",
  description:
    "Finds the trains that the hotels sell, with local times, price, seats left and the destination's weather.",
  toolset: "travel",
  listedWith: ["journeys"],
  permission: "offers:read",
  refusals: [],
  input: {
    route: placeArgument("Such as Miami to Orlando."),
    date: dateField.describe("The day of departure."),
    ...pageArguments,
  },
  output: journeyOffers,
  example: { route: "Miami to Orlando", date: "2030-03-14" },

  async run({ route, ...search }, context) {
    const routes = readingsOf(route);
    if (routes.length === 0) throw invalid`The route needs both ends. Write it like Miami to Orlando.`;
    return searchJourneys({ mode: "train", routes, ...search }, context);
  },
});

interface JourneySearch extends PageRequest {
  readonly mode: JourneyMode;
  /** A journey on any of these matches. */
  readonly routes: readonly Route[];
  readonly date: string;
}

interface OnSale {
  readonly journey: Journey;
  readonly hotel: Property;
}

export async function searchJourneys(
  { mode, routes, date, ...paging }: JourneySearch,
  context: ToolContext,
): Promise<Plan<ValuesOf<typeof journeyOffers>>> {
  const { scope, now } = context;
  const hotels = stillSelling(await new Properties(scope).all(), date, now);
  const thatDay = onSale(await new Inventory(scope).journeysOn(hotels, mode, date), hotels, now);
  const matches = thatDay.filter(({ journey }) => routes.some((route) => isSameRoute(route, journey)));
  const page = pageOfList(matches, paging);
  const [forecasts, asOf] = await Promise.all([
    new Inventory(scope).forecasts(page.items.map(({ journey }) => arrivalDateOf(journey))),
    new Inventory(scope).asOf(matches.length > 0 ? matches.map(({ hotel }) => hotel) : hotels, "journeys"),
  ]);
  const offers = page.items.map((match) => offerValues(match, forecasts, context));
  const hint = matches.length > 0 ? null : hintFor(thatDay);
  return { output: { offers, hint, as_of: asOf, ...pageValues(page) } };
}

function onSale(journeys: readonly Journey[], hotels: readonly Property[], now: string): OnSale[] {
  const hotelsById = new Map(hotels.map((hotel) => [hotel.propertyId, hotel]));
  return journeys.flatMap((journey) => {
    const hotel = hotelsById.get(journey.propertyId);
    return hotel && journey.seatsLeft > 0 && !hasDeparted(journey, hotel, now) ? { journey, hotel } : [];
  });
}

function arrivalDateOf(journey: Journey): string {
  return journey.arrivalDate ?? journey.date;
}

function offerValues(
  { journey, hotel }: OnSale,
  forecasts: readonly Forecast[],
  { caller, now }: ToolContext,
): ValuesOf<typeof offerFields> {
  return {
    offer_id: offerIdOf(journeyQuote(journey), caller.groupId),
    property: hotel.propertyId,
    carrier: journey.carrier,
    number: journey.number,
    origin: journey.origin,
    destination: journey.destination,
    date: journey.date,
    departs: journey.departs,
    arrival_date: arrivalDateOf(journey),
    arrives: journey.arrives,
    price: moneyOf(journey.priceMinor, hotel.currency),
    seats_left: journey.seatsLeft,
    free_seats: journey.freeSeats.slice(0, SEATS_SHOWN),
    ...sellerValues(journey.mode, hotel, journey.priceMinor),
    ...weatherValues(journey, forecasts, now),
  };
}

function weatherValues(
  journey: Journey,
  forecasts: readonly Forecast[],
  now: string,
): ValuesOf<typeof weatherFields> {
  const newest = forecasts.find(
    ({ date, place }) => date === arrivalDateOf(journey) && isSamePlace(place, journey.destination),
  );
  if (newest === undefined) return { weather: null, weather_as_of: null, weather_stale: null };
  return {
    weather: { summary: newest.summary, high_c: newest.highC, low_c: newest.lowC },
    weather_as_of: newest.asOf,
    weather_stale: later(newest.asOf, FORECAST_FRESH_MS) < now,
  };
}

function hintFor(thatDay: readonly OnSale[]): Sentence {
  if (thatDay.length === 0) return say`No seats are on sale here for that day. Try another date.`;
  const routes = suggestions(thatDay.map(({ journey }) => `${journey.origin} to ${journey.destination}`));
  return say`No seats are on sale here for that route. That day has: ${routes}.`;
}
