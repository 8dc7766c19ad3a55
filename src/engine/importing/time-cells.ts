// The types of column that hold a day with its time.
import { localTime } from "../../kernel/dates.ts";
import { invalid } from "../../kernel/refusal.ts";
import type { CellType } from "./cells.ts";
import { instantAt, readMoment } from "./spellings/times.ts";

/** "2026-03-14 23:47" on the hotel's clock. A time that names a zone is converted. */
export const hotelTime: CellType = {
  notation: "date",
  read(text, { dateOrder, timeZone }) {
    const { date, time, zone } = readMoment(text, dateOrder);
    if (time === undefined) throw invalid`needs its time of day, like 2026-03-14 23:47`;
    const local = zone ? localTime(instantAt(date, time, zone), timeZone ?? "UTC") : { date, time };
    return `${local.date} ${local.time}`;
  },
};

/** An instant in UTC. A time that names no zone is on the hotel's clock. */
export const instant: CellType = {
  notation: "date",
  read(text, { dateOrder, timeZone }) {
    // Midnight would fall before the cut-off, and so into the business date before.
    const { date, time = "12:00", zone } = readMoment(text, dateOrder);
    return instantAt(date, time, zone || (timeZone ?? "UTC"));
  },
};
