import { defineRead } from "../../../engine/tools/define.ts";
import { pageArguments } from "../../../engine/tools/paging.ts";
import { dateField } from "../../../kernel/fields.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { readingsOf } from "../rules/places.ts";
import { journeyOffers, searchJourneys } from "./journey-search.ts";
import { placeArgument } from "./offer-search.ts";

export const searchTrains = defineRead({
  name: "search_trains",
  title: "Search trains",
  description:
    "Finds the trains that the hotels sell, with local times, price, seats left and the destination's weather.",
  toolset: "travel",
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
