import { z } from "zod";
import type { RecordFacts } from "../../../engine/audit/record.ts";
import { allOf } from "../../../engine/feature.ts";
import type { Scope } from "../../../engine/store/scope.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import type { BookingRef } from "../../../kernel/caller.ts";
import { refOf } from "../../../kernel/caller.ts";
import { bookingIdField } from "../../../kernel/fields.ts";
import { MAX_PAGE_SIZE, type Page, type PageRequest } from "../../../kernel/paging.ts";
import { invalid, notFound, type Refusal } from "../../../kernel/refusal.ts";
import { findHotel, listHotels, propertyArgument } from "../../hotels/index.ts";
import { type Booking, type BookingFilter, Bookings } from "../store/bookings.ts";

declare module "../../../engine/feature.ts" {
  interface Feature {
    /** Each gives the bookings that also go by this id. Whether the caller may see them is checked afterwards. */
    readonly bookingAliases?: readonly ((id: string, scope: Scope) => Promise<BookingRef[]>)[];
  }
}

export function bookingNotFound(): Refusal {
  return notFound`No such booking. Check the id or email, and the hotel if you gave one. list_bookings also finds a name, a room or part of an id.`;
}

export async function findBooking(
  input: { booking_id: string; property?: string | undefined },
  context: ToolContext,
): Promise<Booking> {
  const { items } = await listAt(
    input.property,
    { bookingId: input.booking_id },
    { limit: MAX_PAGE_SIZE },
    context,
  );
  const exact = items.filter((booking) => booking.bookingId === input.booking_id);
  const matches = exact.length > 0 ? exact : items;
  const [booking] = matches;
  if (booking === undefined) {
    // It is named and not taken, since money may follow.
    const alike = (await new Bookings(context.scope).endingLike(input.booking_id)).map(
      ({ bookingId, propertyId }) => `${bookingId} at ${propertyId}`,
    );
    throw alike.length > 0
      ? notFound`No booking has that id. These end in the same number: ${alike.join(", ")}.`
      : bookingNotFound();
  }
  if (matches.length > 1) {
    const hotels = listHotels(
      matches.map((match) => match.hotel),
      MAX_PAGE_SIZE,
    );
    throw invalid`That booking id exists at several hotels. Add property, one of: ${hotels}.`;
  }
  noteBookings(matches, context);
  return booking;
}

/** `property` is nearly always an id, so the hotels are read only when that finds nothing. */
export async function listAt(
  property: string | undefined,
  filter: BookingFilter,
  paging: PageRequest,
  context: ToolContext,
): Promise<Page<Booking>> {
  const bookings = new Bookings(context.scope);
  const listIn = async (propertyId?: string): Promise<Page<Booking>> => {
    const page = await bookings.list({ ...filter, propertyId }, paging);
    if (page.totalCount > 0 || filter.bookingId === undefined) return page;
    const { bookingId } = filter;
    const named = await Promise.all(
      allOf(context.features, "bookingAliases").map((alias) => alias(bookingId, context.scope)),
    );
    const here = named.flat().filter((ref) => propertyId === undefined || ref.propertyId === propertyId);
    const items = (here.length === 0 ? [] : await bookings.findAll(here)).filter(
      ({ guestEmail }) => filter.guestEmail === undefined || guestEmail === filter.guestEmail,
    );
    return { ...page, items, totalCount: items.length };
  };
  const page = await listIn(property?.toLowerCase());
  if (property === undefined || page.totalCount > 0) return page;
  return listIn((await findHotel(property, context)).propertyId);
}

/** Puts the bookings that a result shows into the audit record. */
export function noteBookings(shown: readonly Booking[], { note }: Pick<ToolContext, "note">): void {
  const [first] = shown;
  if (first === undefined) return;
  if (shown.every((booking) => booking.propertyId === first.propertyId)) note({ property: first.propertyId });
  if (shown.length === 1) note({ booking: first.bookingId });
  else note({ bookings: shown.map(refOf) });
}

const namesBooking = z.object({
  booking_id: z.union([bookingIdField, z.int().transform(String)]),
  property: z.unknown().optional(),
});

/** Only a stored booking's own id is given, since a caller's text never enters a record. */
export async function bookingAskedFor(args: unknown, scope: Scope): Promise<RecordFacts> {
  const asked = namesBooking.safeParse(args).data;
  if (asked === undefined) return {};
  const { items } = await new Bookings(scope).list({ bookingId: asked.booking_id }, { limit: MAX_PAGE_SIZE });
  const atHotel = items.filter(({ propertyId }) => propertyId === asked.property);
  const facts: RecordFacts = {};
  noteBookings(atHotel.length > 0 ? atHotel : items, { note: (more) => Object.assign(facts, more) });
  return facts;
}

export const bookingArguments = {
  booking_id: bookingIdField,
  property: propertyArgument.describe("Needed only when two hotels share the booking id."),
};
