// The requests that keep an import from being undone.
import { type SQL, sql } from "drizzle-orm";
import type { ImportRule } from "../../../engine/importing/kind.ts";
import { wasChanged } from "../../../engine/importing/store/steps.ts";
import { activitiesKind } from "../../activities/index.ts";
import { activities } from "../../activities/schema.ts";
import { bookingsKind } from "../../bookings/index.ts";
import { bookings } from "../../bookings/schema.ts";
import { requests } from "../schema.ts";

function onBooking(which: SQL): SQL {
  return sql`EXISTS (SELECT 1 FROM ${requests} INDEXED BY requests_by_booking WHERE ${requests.groupId} = ${bookings.groupId}
    AND ${requests.bookingId} = ${bookings.bookingId} AND ${requests.propertyId} = ${bookings.propertyId} AND (${which}))`;
}

export const requestsRestOnImports: readonly ImportRule[] = [
  {
    kind: bookingsKind,
    dependents: [
      {
        reason: "a request has been made or granted on one of its bookings",
        on: ["added", "changed"],
        holds: (since) =>
          onBooking(sql`${requests.askedAt} >= ${since} OR ${requests.grantedAt} >= ${since}`),
      },
      {
        // The import took the posted change's place, so the earlier value would show as if nothing had been granted.
        reason: "it confirmed a cancellation or a price that was granted here",
        on: ["changed"],
        holds: () =>
          onBooking(sql`${requests.status} = 'posted' AND (${requests.kind} = 'cancellation' AND ${wasChanged("status")}
            OR ${requests.kind} = 'price_override' AND ${wasChanged("total")})`),
      },
    ],
  },
  {
    kind: activitiesKind,
    dependents: [
      {
        reason: "one of its activities has been asked for",
        on: ["added", "changed"],
        holds: (since) => sql`EXISTS (SELECT 1 FROM ${requests}, json_tree(${requests.particulars}) AS detail
          WHERE ${requests.groupId} = ${activities.groupId} AND ${requests.askedAt} >= ${since}
            AND ${requests.propertyId} = ${activities.propertyId} AND detail.atom = ${activities.activityId})`,
      },
    ],
  },
];
