import type { Tool } from "../../engine/tools/define.ts";
import { searchFlights } from "./search-flights.ts";
import { searchTrains } from "./search-trains.ts";

export const travel: readonly Tool[] = [searchFlights, searchTrains];
