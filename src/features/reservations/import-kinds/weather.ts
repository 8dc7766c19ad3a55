import { z } from "zod";
import { type CellType, date, freeText } from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { weather } from "../schema.ts";

const MAX_DEGREES = 70;
const ZONED_TIME = z.union([z.iso.datetime({ offset: true }), z.iso.date()]);

const celsius: CellType = {
  read(text) {
    const degrees = /^-?\d+(\.\d+)?$/.test(text) ? Math.round(Number(text)) : Number.NaN;
    if (Math.abs(degrees) <= MAX_DEGREES) return degrees;
    throw invalid`not a temperature from -${MAX_DEGREES} to ${MAX_DEGREES} degrees Celsius`;
  },
};

/** A bare date is the start of that day in UTC. */
const instant: CellType = {
  read(text) {
    if (ZONED_TIME.safeParse(text).success) return new Date(text).toISOString();
    throw invalid`write it like 2027-03-14T06:00:00Z, with Z or an offset, or as YYYY-MM-DD`;
  },
};

export const weatherKind = defineKind({
  name: "weather",
  perHotel: false,
  table: weather,
  columns: {
    place: { type: freeText(200), required: true },
    date: { type: date, required: true },
    summary: { type: freeText(200), required: true },
    high_c: { type: celsius, hasPlaceholders: true },
    low_c: { type: celsius, hasPlaceholders: true },
    as_of: { type: instant, required: true },
  },
  check({ high_c, low_c }) {
    if (typeof high_c === "number" && typeof low_c === "number" && high_c < low_c)
      throw invalid`high_c is below low_c`;
  },
});
