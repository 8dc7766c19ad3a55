import {
  amount,
  type CellType,
  date,
  exactText,
  field,
  freeText,
  hotelCurrency,
  label,
  oneOf,
  signedAmount,
  wholeNumber,
} from "../../engine/importing/cells.ts";
import { defineKind } from "../../engine/importing/define.ts";
import { timeOfDay } from "../../engine/importing/spellings/times.ts";
import type { Values } from "../../engine/importing/values.ts";
import { emailField, slugField } from "../../kernel/fields.ts";
import { invalid } from "../../kernel/refusal.ts";
import { searchWords } from "../../kernel/words.ts";
import { BOOKING_EXPORTS, HAND_MADE_BOOKINGS } from "./layouts.ts";
import { BOOKING_STATUSES, searchTermsOf } from "./rules.ts";
import { bookings } from "./schema.ts";
import { BOOKING_PRESENCE, STAFF_NOTES } from "./store/imports.ts";

/** What an erased booking never takes from a file again. */
const PERSONAL_COLUMNS = ["guest_name", "guest_email", "phone", "reference", "notes", "arrival_time"];

/** Guests also say "evening" or "14:00-15:00", which the desk is glad to read as it is. */
const arrivalTime: CellType = {
  isText: true,
  read: (text, context) => timeOfDay(text) ?? freeText(200).read(text, context),
};

/** A PMS gives a VIP a level or a code, so anything but a no is a yes. */
const vipMark: CellType = {
  read: (text) => !/^(false|f|no?|0|none|nein|non|não|falsch|faux|n\/a|[-–—]+)$/i.test(text),
  write: String,
};

export const bookingsKind = defineKind({
  name: "bookings",
  perHotel: true,
  table: bookings,
  columns: {
    booking_id: { type: exactText(64), required: true },
    guest_name: { type: freeText(200), required: true },
    check_in: { type: date, required: true, aliases: ["arrival"] },
    check_out: { type: date, required: true, aliases: ["departure"] },
    property: { type: field(slugField) },
    guest_email: { type: field(emailField), aliases: ["email"], hasPlaceholders: true },
    phone: { type: label(64), aliases: ["telephone"] },
    room_type: { type: freeText(200) },
    room: { type: label(64), aliases: ["room_number"] },
    adults: { type: wholeNumber(999) },
    children: { type: wholeNumber(999) },
    status: { type: oneOf(BOOKING_STATUSES), default: "confirmed" },
    rate: { type: amount },
    total: { type: amount },
    currency: { type: hotelCurrency },
    reference: { type: label(200) },
    notes: { type: freeText(10_000) },
    rate_plan: { type: freeText(200), aliases: ["rate_code"], isDetail: true },
    arrival_time: { type: arrivalTime, aliases: ["eta"], isDetail: true, hasPlaceholders: true },
    vip: { type: vipMark, isDetail: true },
    balance: { type: signedAmount, aliases: ["balance_due"], isDetail: true },
  },
  layouts: BOOKING_EXPORTS,
  handMade: HAND_MADE_BOOKINGS,
  period: { start: "check_in", end: "check_out", hasNights: true },
  mainAmount: "total",
  check(booking) {
    // The same day is fine: that is day use.
    if (String(booking.check_out) < String(booking.check_in)) throw invalid`check_out is before check_in`;
  },
  facts: { erased: bookings.erasedAt, last_seen: bookings.lastSeenAt },
  presence: BOOKING_PRESENCE,
  dependents: [STAFF_NOTES],
  admit(before, record) {
    if (!before.erased) return record;
    return Object.fromEntries(Object.entries(record).filter(([name]) => !PERSONAL_COLUMNS.includes(name)));
  },
  guestOf: ({ guest_name, guest_email, phone }) => ({
    name: String(guest_name),
    email: String(guest_email ?? ""),
    phone: String(phone ?? ""),
  }),
  checkChange(before, after) {
    if (isAnotherStay(before, after)) {
      throw invalid`booking_id: this id already belongs to another guest on other dates`;
    }
    return undefined;
  },
  // A trigger ends the stay's guest links.
  changesAccess: ({ changed }) => "guest_email" in changed,
  derived: {
    search_terms: ({ guest_name, room, reference, erased }) =>
      erased
        ? undefined
        : searchTermsOf({
            guestName: String(guest_name),
            room: String(room ?? ""),
            reference: String(reference ?? ""),
          }),
  },
});

/** A name can be corrected and a stay can be moved, but both at once is a recycled id. */
function isAnotherStay(before: Values, after: Values): boolean {
  const guestOf = (booking: Values): string => searchWords(String(booking.guest_name)).sort().join(" ");
  const hasMoved = before.check_in !== after.check_in || before.check_out !== after.check_out;
  return hasMoved && guestOf(before) !== guestOf(after);
}
