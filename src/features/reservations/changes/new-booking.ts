import type { Change } from "../../../engine/store/database.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { bookingIdField } from "../../../kernel/fields.ts";
import { conflict, invalid } from "../../../kernel/refusal.ts";
import { searchWords } from "../../../kernel/words.ts";
import { type Booking, Bookings } from "../../bookings/index.ts";
import {
  bookingOf,
  type HotelRequest,
  MONEY_RULES,
  type RequestKind,
  Requests,
} from "../../requests/index.ts";
import { NEW_BOOKING } from "../rules/reservations.ts";
import { PmsLinks } from "../store/pms-links.ts";
import { balanceOf } from "./balance.ts";
import { keptPaymentItems } from "./kept-payment.ts";
import { stayFacts } from "./stay-facts.ts";

export const newBookingKind: RequestKind = {
  kind: NEW_BOOKING,
  name: "New booking",
  ...MONEY_RULES,
  toPost: {
    status: "To enter in the PMS",
    instruction:
      "Enter the stay in the PMS with this booking's id as its reference, and this closes by itself. Or enter the PMS's own id for it here.",
    referenceLabel: "Booking id in the PMS",
    button: "Mark entered",
    done: "Entered",
  },
  details: stayFacts,
  whenPosted: linkByHand,
};

async function linkByHand(item: HotelRequest, typed: string, context: ToolContext): Promise<Change[]> {
  if (!bookingIdField.safeParse(typed).success)
    throw invalid`The reference must be the booking's id in the PMS, and this cannot be one.`;
  const booking = await bookingOf(item, context);
  const { propertyId, bookingId } = booking;
  const [links, bookings] = [new PmsLinks(context.scope), new Bookings(context.scope)];
  const spellings = [typed, typed.toUpperCase()].map((id) => ({ propertyId, bookingId: id }));
  const taken = (await links.madeHere(spellings)).find((other) => other.bookingId !== bookingId);
  if (taken)
    throw conflict`That id belongs to ${taken.bookingId}, another booking that was made here. Check it in the PMS.`;

  const found = await bookings.findAll(spellings);
  const named = found.find((one) => one.bookingId === typed) ?? found[0];
  const copy = named?.bookingId === bookingId ? undefined : named;
  if (copy && !couldBeOneStay(booking, copy)) {
    throw conflict`${copy.bookingId} is a booking of another guest or for other dates. Check the id. If it is right, give that booking the reference ${bookingId} in the PMS.`;
  }
  const link = { propertyId, bookingId, pmsBookingId: named?.bookingId ?? typed };
  const kept =
    copy?.status === "cancelled"
      ? keptPaymentItems(booking, (await balanceOf(booking, context)).keptMinor, context.now)
      : [];
  return [
    bookings.unchanged(booking),
    ...(copy ? [bookings.unchanged(copy)] : []),
    links.stillFree(link),
    links.takeOver(booking, link, copy),
    ...links.link([link]),
    ...links.absorb(copy ? [link] : [], context.features),
    links.followDates([link]),
    ...kept.flatMap((one) => new Requests(context).add(one)),
  ];
}

/** Joining two cannot be undone, so a slip of the finger must not reach someone else's stay. */
function couldBeOneStay(ours: Booking, theirs: Booking): boolean {
  const words = searchWords(ours.guestName);
  const isSameGuest =
    (ours.guestEmail !== null && ours.guestEmail === theirs.guestEmail) ||
    searchWords(theirs.guestName).some((word) => word.length > 1 && words.includes(word));
  return isSameGuest && ours.checkIn < theirs.checkOut && theirs.checkIn < ours.checkOut;
}
