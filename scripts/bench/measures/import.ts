import { type Measure, type Scale, verdict } from "../measure.ts";
import { type Load, withBookings } from "../scale/load.ts";

const MAX_SECONDS = 30;
const MAX_MEGABYTES = 500;
const MAX_GROWTH = 2;

export const importing: Measure<Scale> = {
  name: "import",
  title: "import bookings",

  async run({ source, sizes }) {
    const measure = (rows: number): Promise<Load> => withBookings(source, rows, (load) => load);
    const tenth = await measure(sizes.tenth);
    const loads = [tenth, await measure(sizes.all), await measure(sizes.most)];
    const json = loads.map((load) => ({
      rows: load.rows,
      rejected: load.rejected.length,
      seconds: load.seconds,
      microseconds_per_row: microsecondsPerRow(load),
      against_tenth: microsecondsPerRow(load) / microsecondsPerRow(tenth),
      peak_megabytes: load.peakMegabytes,
    }));
    const rows = json.map((figures) => {
      const show = (value: number, digits: number, limit: number): string =>
        value.toFixed(digits) + (figures.rows === sizes.all ? ` (${verdict(value, limit)})` : "");
      return {
        rows: figures.rows,
        rejected: figures.rejected,
        seconds: show(figures.seconds, 1, MAX_SECONDS),
        "microseconds a row": figures.microseconds_per_row.toFixed(0),
        "against a tenth": show(figures.against_tenth, 2, MAX_GROWTH),
        "peak MB": show(figures.peak_megabytes, 0, MAX_MEGABYTES),
      };
    });
    return { json, rows };
  },
};

function microsecondsPerRow({ seconds, rows }: Load): number {
  return (seconds * 1e6) / rows;
}
