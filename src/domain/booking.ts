export const BOOKING_STATUSES = [
  "pending",
  "confirmed",
  "in_house",
  "checked_out",
  "cancelled",
  "no_show",
  "lapsed",
] as const;
export type BookingStatus = (typeof BOOKING_STATUSES)[number];

export const STAY_VIEWS = ["arrivals", "in_house", "departures"] as const;
export type StayView = (typeof STAY_VIEWS)[number];

/** A booking's id is unique only within its hotel. */
export interface BookingRef {
  readonly propertyId: string;
  readonly bookingId: string;
}

const UNACCENTED: Readonly<Record<string, string>> = {
  ß: "ss",
  ø: "o",
  æ: "ae",
  œ: "oe",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
};

/** Lower-case words without accents: "Zoë O'Neill-Groß" gives zoe, oneill and gross. */
export function plainWords(text: string): string[] {
  const folded = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[ßøæœłđðþı]/g, (letter) => UNACCENTED[letter] ?? letter);
  return folded.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Each of the plain words, once. */
export function searchWords(text: string): string[] {
  return [...new Set(plainWords(text))];
}

const MAX_SEARCH_TERMS = 24;

/** The words by which the desk can find a booking. */
export function searchTermsOf(booking: {
  guestName: string;
  room: string | null;
  reference: string | null;
}): string[] {
  const text = `${booking.room ?? ""} ${booking.reference ?? ""} ${booking.guestName}`;
  return searchWords(text).slice(0, MAX_SEARCH_TERMS);
}
