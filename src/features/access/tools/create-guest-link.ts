import { z } from "zod";
import { defineWrite } from "../../../engine/tools/define.ts";
import { flag, staff, text } from "../../../engine/tools/shapes.ts";
import { DAY_MS, later } from "../../../kernel/dates.ts";
import { sha256 } from "../../../kernel/hashing.ts";
import { newId } from "../../../kernel/ids.ts";
import { conflict } from "../../../kernel/refusal.ts";
import { Bookings, bookingArguments, findBooking } from "../../bookings/index.ts";
import { defaultLinkExpiry, MAX_LINK_DAYS, newGuestCode, plainGuestCode } from "../guest-links/rules.ts";
import { GuestLinks } from "../store/guest-links.ts";

export const createGuestLink = defineWrite({
  name: "create_guest_link",
  title: "Make a guest link",
  description: "Makes an expiring link and code with which a guest connects their assistant to one stay.",
  toolset: "console",
  permission: "guest_links:manage",
  tier: 2,
  refusals: ["not_found", "conflict"],
  input: {
    ...bookingArguments,
    days: z.number().int().min(1).max(MAX_LINK_DAYS).optional().describe("How long it lasts."),
  },
  output: {
    url: staff(text),
    code: staff(text),
    expires_at: staff(text),
    ends_early: staff(flag, "It expires before the stay is over."),
  },
  example: { booking_id: "BR-1042" },

  async plan({ days, ...named }, context) {
    const { scope, settings, now, note } = context;
    const booking = await findBooking(named, context);
    const code = newGuestCode();
    const link = {
      linkId: newId("LNK"),
      secretHash: sha256(plainGuestCode(code)),
      propertyId: booking.propertyId,
      bookingId: booking.bookingId,
      personId: newId("PER"),
      expiresAt: days === undefined ? defaultLinkExpiry(booking.checkOut, now) : later(now, days * DAY_MS),
    };
    note({ target: link.linkId });
    return {
      ref: link.linkId,
      output: {
        url: new URL(`/stay/${code}`, settings.BASE_URL).href,
        code,
        expires_at: link.expiresAt,
        ends_early: link.expiresAt < booking.checkOut,
      },
      changes: [new Bookings(scope).unchanged(booking), new GuestLinks(scope).add(link)],
    };
  },

  // Only the code's hash was kept.
  async replay() {
    throw conflict`That link was already made, and is shown only once. Open the booking again to make another.`;
  },
});
