import { and, between, eq, getTableColumns } from "drizzle-orm";
import type { GroupDatabase } from "../../../engine/store/database.ts";
import { addDays, DAY_MS } from "../../../kernel/dates.ts";
import { bookings } from "../../bookings/schema.ts";
import type { Property } from "../../hotels/index.ts";
import { seekRequests, WAIT_MS } from "../../requests/index.ts";
import { requests } from "../../requests/schema.ts";
import type { GrantedCredit } from "../rules/credit-gaps.ts";

/** A business date and a day in UTC can be this far apart. */
const CLOCK_DAYS = 2;

/** The credits granted at a hotel on these business dates, reversed ones too, oldest first. */
export async function grantedCredits(
  { db, groupId }: GroupDatabase,
  { propertyId }: Property,
  { from, to }: { from: string; to: string },
): Promise<GrantedCredit[]> {
  const { requestId, bookingId, amountMinor, grantedOn, status, reference } = getTableColumns(requests);
  // The index is on when it was asked for, which is at most one wait before it was granted.
  const wasAsked = between(
    requests.askedAt,
    addDays(from, -WAIT_MS / DAY_MS - CLOCK_DAYS),
    addDays(to, CLOCK_DAYS + 1),
  );
  const isWanted = and(
    wasAsked,
    eq(requests.kind, "credit"),
    eq(requests.propertyId, propertyId),
    between(grantedOn, from, to),
  );
  const isItsBooking = and(
    eq(bookings.groupId, groupId),
    eq(bookings.bookingId, bookingId),
    eq(bookings.propertyId, propertyId),
  );
  const rows = await db
    .select({ requestId, bookingId, amountMinor, grantedOn, status, reference, room: bookings.room })
    .from(requests)
    .leftJoin(bookings, isItsBooking)
    .where(and(eq(requests.groupId, groupId), seekRequests(groupId, isWanted)));
  // A granted credit has its booking, amount and date.
  return (rows as GrantedCredit[]).sort((a, b) => a.grantedOn.localeCompare(b.grantedOn));
}
