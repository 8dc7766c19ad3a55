import { defineWrite } from "../../../engine/tools/define.ts";
import { integer, staff } from "../../../engine/tools/shapes.ts";
import type { BookingRef } from "../../../kernel/caller.ts";
import { conflict } from "../../../kernel/refusal.ts";
import { bookingArguments, findBooking } from "../../bookings/index.ts";
import { GuestLinks } from "../store/guest-links.ts";

export const endGuestLinks = defineWrite({
  name: "end_guest_links",
  title: "End a stay's guest links",
  description: "Ends every guest link of one stay, and disconnects the assistants that used them.",
  toolset: "console",
  permission: "guest_links:manage",
  tier: 2,
  refusals: ["not_found", "conflict"],
  input: bookingArguments,
  output: { ended: staff(integer, "How many links still worked.") },
  example: { booking_id: "BR-1042" },

  async plan(named, context) {
    const guestLinks = new GuestLinks(context.scope);
    const { propertyId, bookingId } = await findBooking(named, context);
    const stay = { propertyId, bookingId };
    const ended = (await guestLinks.liveFor(stay)).length;
    context.note({ count: ended });
    return {
      ref: JSON.stringify(stay),
      output: { ended },
      changes: [guestLinks.endAllFor(stay)],
      changesAccess: true,
    };
  },

  async replay(ref, context) {
    const { propertyId, bookingId }: BookingRef = JSON.parse(ref);
    const booking = await findBooking({ booking_id: bookingId, property: propertyId }, context);
    if ((await new GuestLinks(context.scope).liveFor(booking)).length === 0) return { ended: 0 };
    throw conflict`A link was made since then, and still works. Open the booking again to end it.`;
  },
});
