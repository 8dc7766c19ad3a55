import type { Tool } from "../../engine/tools/define.ts";
import { searchFlights } from "../../features/reservations/tools/search-flights.ts";
import { searchTrains } from "../../features/reservations/tools/search-trains.ts";

export const travel: readonly Tool[] = [searchFlights, searchTrains];
