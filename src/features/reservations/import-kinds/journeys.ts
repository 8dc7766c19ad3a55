import {
  amount,
  type CellType,
  date,
  exactText,
  field,
  freeText,
  hotelCurrency,
  oneOf,
  wholeNumber,
} from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { slugField, timeField } from "../../../kernel/fields.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { JOURNEY_MODES } from "../rules/reservations.ts";
import { journeys } from "../schema.ts";

const MAX_SEATS = 1000;
const SEAT_NAME = /^[A-Z0-9][A-Z0-9/-]{0,7}$/;
/** What a traveler who already has a seat must be told about. */
const TIMETABLE = ["mode", "origin", "destination", "date", "departs", "arrives", "arrival_date"];

const seatNames: CellType = {
  isText: true,
  read(text) {
    const names = text
      .toUpperCase()
      .split(/[\s,;]+/)
      .filter(Boolean);
    if (names.length === 0 || !names.every((name) => SEAT_NAME.test(name)))
      throw invalid`name the seats like "12A 12B"`;
    if (names.length > MAX_SEATS) throw invalid`over the limit of ${MAX_SEATS} seats`;
    if (new Set(names).size < names.length) throw invalid`a seat is named twice`;
    return names.join(" ");
  },
};

export const journeysKind = defineKind({
  name: "journeys",
  perHotel: true,
  table: journeys,
  columns: {
    property: { type: field(slugField) },
    journey_id: { type: exactText(64), required: true },
    mode: { type: oneOf(JOURNEY_MODES), required: true },
    carrier: { type: freeText(200) },
    number: { type: exactText(64) },
    origin: { type: freeText(200), required: true },
    destination: { type: freeText(200), required: true },
    date: { type: date, required: true },
    departs: { type: field(timeField), required: true },
    arrives: { type: field(timeField), required: true },
    arrival_date: { type: date },
    seats: { type: wholeNumber(MAX_SEATS), required: true },
    seat_names: { type: seatNames },
    price: { type: amount, required: true },
    currency: { type: hotelCurrency },
  },
  period: { start: "date", end: "arrival_date" },
  mainAmount: "price",
  check(journey) {
    if (journey.origin === journey.destination) throw invalid`origin and destination are the same`;
    if (journey.arrival_date && journey.arrival_date < String(journey.date))
      throw invalid`arrival_date is before date`;
  },
  checkChange(before, after) {
    const changed = TIMETABLE.filter((name) => before[name] !== after[name]);
    if (changed.length === 0) return undefined;
    return `${changed.join(", ")} changed: tell anyone who has booked this journey`;
  },
});
