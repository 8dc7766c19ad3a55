import { holdsInstruction } from "../../engine/guard/instructions.ts";
import { canonicalJson, sha256 } from "../../kernel/hashing.ts";
import type { Booking } from "../bookings/index.ts";
import type { HotelRequest } from "../requests/index.ts";

/** The booking's texts that trip the guard, its travelers' and requests' included. */
export function suspectTexts(booking: Booking, requests: readonly HotelRequest[]): string[] {
  const { guestName, guestEmail, phone, roomType, room, reference, notes } = booking;
  const own = [guestName, guestEmail, phone, roomType, room, reference, notes, ...booking.travelerTexts];
  const texts = new Set([...own, ...requests.map(({ details }) => details)]);
  return [...texts].filter((value) => value !== null).filter(holdsInstruction);
}

/** A fingerprint of those texts, or null. Clearing it clears these texts only. */
export function suspectTextOn(booking: Booking, requests: readonly HotelRequest[]): string | null {
  const suspect = suspectTexts(booking, requests);
  return suspect.length === 0 ? null : sha256(canonicalJson(suspect.sort()));
}
