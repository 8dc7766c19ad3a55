import { defineRead } from "../../../engine/tools/define.ts";
import { pageArguments } from "../../../engine/tools/paging.ts";
import { dateField } from "../../../kernel/fields.ts";
import { journeyOffers, searchJourneys } from "./journey-search.ts";
import { placeArgument } from "./offer-search.ts";

export const searchFlights = defineRead({
  name: "search_flights",
  title: "Search flights",
  description:
    "Finds the flights that the hotels sell, with local times, price, seats left and the destination's weather.",
  toolset: "travel",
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
