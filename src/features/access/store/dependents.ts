import { sql } from "drizzle-orm";
import type { ImportRule } from "../../../engine/importing/kind.ts";
import { bookingsKind } from "../../bookings/index.ts";
import { bookings } from "../../bookings/schema.ts";
import { guestLinks } from "../schema.ts";

/** A link that outlived its booking would open the next one to get that id. */
export const linksRestOnBookings: ImportRule = {
  kind: bookingsKind,
  dependents: [
    {
      reason: "a guest link has been made for one of its bookings",
      on: ["added", "changed"],
      holds: (since) => sql`EXISTS (SELECT 1 FROM ${guestLinks} INDEXED BY guest_links_by_stay
        WHERE ${guestLinks.groupId} = ${bookings.groupId} AND ${guestLinks.bookingId} = ${bookings.bookingId}
          AND ${guestLinks.propertyId} = ${bookings.propertyId} AND ${guestLinks.createdAt} >= ${since})`,
    },
  ],
};
