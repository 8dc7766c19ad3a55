import { z } from "zod";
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
  yesOrNo,
} from "../../engine/importing/cells.ts";
import { defineKind } from "../../engine/importing/define.ts";
import type { Values } from "../../engine/importing/values.ts";
import { emailField, slugField, timeField } from "../../kernel/fields.ts";
import { invalid } from "../../kernel/refusal.ts";
import { JOURNEY_MODES } from "./rules/reservations.ts";
import { allotments, coupons, journeys, members, weather } from "./schema.ts";
import { ErasedMembers } from "./store/erased-members.ts";

const MAX_FREE_CANCELLATION_DAYS = 365;

/** Rate sheets often spell the answer out. */
const refundable: CellType = {
  ...yesOrNo,
  read(text, context) {
    if (/^(?:non|not)[\s_-]*refundable$/i.test(text)) return false;
    return /^refundable$/i.test(text) || yesOrNo.read(text, context);
  },
};

function checkTerms(night: Values): undefined {
  if (night.refundable === false && typeof night.free_cancellation_days === "number") {
    throw invalid`a night that is not refundable has no free_cancellation_days; give both columns, and leave one blank`;
  }
}

export const allotmentsKind = defineKind({
  name: "allotments",
  perHotel: true,
  table: allotments,
  columns: {
    property: { type: field(slugField) },
    date: { type: date, required: true, aliases: ["night"] },
    room_type: { type: freeText(200), required: true },
    rooms: { type: wholeNumber(100_000), required: true },
    rate: { type: amount, required: true },
    capacity: { type: wholeNumber(99, { least: 1 }), required: true },
    currency: { type: hotelCurrency },
    refundable: { type: refundable, aliases: ["is_refundable"] },
    free_cancellation_days: {
      type: wholeNumber(MAX_FREE_CANCELLATION_DAYS),
      aliases: ["free_cancel_days", "cancellation_days", "cancel_days", "cancellation_deadline_days"],
    },
  },
  mainAmount: "rate",
  check: checkTerms,
  // A file with one of the two columns can contradict what is stored in the other.
  checkChange: (_before, after) => checkTerms(after),
});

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
    // Databases put a space where the standard has a T.
    const standard = text.replace(" ", "T");
    if (ZONED_TIME.safeParse(standard).success) return new Date(standard).toISOString();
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

const codeField = z
  .string()
  .toUpperCase()
  .regex(/^[A-Z0-9][A-Z0-9_-]{0,39}$/, "use up to 40 letters, digits and hyphens, such as WELCOME10");

export const couponsKind = defineKind({
  name: "coupons",
  perHotel: true,
  table: coupons,
  columns: {
    property: { type: field(slugField) },
    code: { type: field(codeField), required: true },
    percent: { type: wholeNumber(100, { least: 1 }) },
    amount: { type: amount },
    first_date: { type: date },
    last_date: { type: date },
    minimum: { type: amount },
    max_uses: { type: wholeNumber(1_000_000) },
    currency: { type: hotelCurrency },
  },
  period: { start: "first_date", end: "last_date" },
  check(coupon) {
    const { first_date, last_date } = coupon;
    const discounts = [coupon.percent, coupon.amount].filter((value) => typeof value === "number");
    if (discounts.length !== 1) throw invalid`give exactly one of percent and amount`;
    if (coupon.amount === 0) throw invalid`amount: must be above zero`;
    if (first_date && last_date && last_date < first_date) throw invalid`last_date is before first_date`;
  },
});

export const membersKind = defineKind({
  name: "members",
  perHotel: false,
  table: members,
  ofErasedGuests: (records, database) => new ErasedMembers(database).among(records),
  columns: {
    email: { type: field(emailField), required: true },
    name: { type: freeText(200) },
    tier: { type: freeText(64), required: true },
    points: { type: wholeNumber(100_000_000), required: true },
  },
});
