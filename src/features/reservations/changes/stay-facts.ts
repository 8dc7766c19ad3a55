import type { ToolContext } from "../../../engine/tools/define.ts";
import type { ValuesOf } from "../../../engine/tools/shapes.ts";
import { ownWords, type Sentence, say } from "../../../kernel/sentence.ts";
import { Bookings } from "../../bookings/index.ts";
import type { fixFields, HotelRequest } from "../../requests/index.ts";
import { totalOf } from "../rules/reservations.ts";
import { describeTerms } from "../rules/terms.ts";
import { amountIn, type Balance, balanceOf } from "./balance.ts";
import { dayAsked } from "./settlement.ts";

/** For the card of an item that staff cannot act on without the stay. It is read afresh, since a payment may come later. */
export async function stayFacts(
  item: HotelRequest,
  context: ToolContext,
): Promise<ValuesOf<typeof fixFields> | null> {
  const { propertyId, bookingId } = item;
  const booking =
    bookingId === null ? undefined : await new Bookings(context.scope).find({ propertyId, bookingId });
  const balance = booking && (await balanceOf(booking, context));
  if (!booking || !balance?.reserved) return null;
  const { reservation, travelers } = balance.reserved;
  const seesGuest = context.caller.role !== "finance";
  const totalMinor = totalOf(reservation);
  const { refundedMinor } = balance.soFar;
  const facts = {
    Total: say`${amountIn(totalMinor, balance)}`,
    Refunded: refundedMinor > 0 && say`${amountIn(refundedMinor, balance)}`,
    Adults: booking.adults !== null && say`${booking.adults}`,
    Children: say`${booking.children ?? 0}`,
    Travelers: seesGuest && travelers.length > 1 && say`${travelers.map(({ name }) => name).join(", ")}`,
    Email: seesGuest && booking.guestEmail !== null && say`${booking.guestEmail}`,
    Terms: describeTerms(reservation, dayAsked(item, booking)),
  };
  return {
    summary: whetherPaid(totalMinor, balance),
    facts: Object.entries(facts).flatMap(([label, value]) =>
      value ? { label: ownWords(label), value } : [],
    ),
    lines: [],
  };
}

function whetherPaid(totalMinor: number, balance: Balance): Sentence {
  const { receivedMinor, booking } = balance;
  const received = amountIn(receivedMinor, balance);
  const due = amountIn(totalMinor - receivedMinor, balance);
  if (booking.status === "cancelled") return say`It is cancelled, and ${received} was paid here.`;
  if (receivedMinor === 0)
    return totalMinor === 0 ? say`Nothing is due.` : say`Not paid yet: ${due} is due at the hotel.`;
  return due.amountMinor > 0
    ? say`Partly paid: ${received} was received, and ${due} is still due.`
    : say`Already paid in full: ${received}. Do not charge it again.`;
}
