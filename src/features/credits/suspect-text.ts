import { type MarkedText, marked } from "../../engine/guard/marks.ts";
import { canonicalJson, sha256 } from "../../kernel/hashing.ts";
import type { Booking } from "../bookings/index.ts";
import { type HotelRequest, textsOf } from "../requests/index.ts";

export interface SuspectText {
  readonly texts: readonly MarkedText[];
  /** Clearing it clears these texts only. */
  readonly fingerprint: string;
}

/** The booking's texts that trip the guard, its travelers' and requests' included. */
export function suspectTextOn(booking: Booking, requests: readonly HotelRequest[]): SuspectText | null {
  const { guestName, guestEmail, phone, roomType, room, reference, notes, ratePlan, arrivalTime } = booking;
  const added = [...booking.travelerTexts, ...(booking.staffNotes ?? []).map(({ text }) => text)];
  const own = [
    guestName,
    guestEmail,
    phone,
    roomType,
    room,
    reference,
    notes,
    ratePlan,
    arrivalTime,
    ...added,
  ];
  const all = [
    ...own.flatMap((value) => (value === null ? [] : marked(value))),
    ...requests.flatMap(textsOf),
  ];
  const suspect = new Map(all.filter(({ spans }) => spans.length > 0).map((found) => [found.text, found]));
  if (suspect.size === 0) return null;
  return { texts: [...suspect.values()], fingerprint: sha256(canonicalJson([...suspect.keys()].sort())) };
}
