import type { ToolContext } from "../../../engine/tools/define.ts";
import {
  desk,
  everyone,
  flag,
  integer,
  list,
  money,
  nullable,
  record,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { moneyOrNull } from "../../../kernel/money.ts";
import type { StaffNote } from "../schema.ts";
import type { Booking } from "../store/bookings.ts";

export const staffNoteFields = { note: staff(text), by: staff(text), at: staff(text) };

/** What `get_booking`, `list_bookings` and the console add to a booking, so that they cannot disagree. */
export const bookingDetailFields = {
  property_name: everyone(text),
  room: staff(nullable(text)),
  adults: staff(nullable(integer)),
  children: staff(nullable(integer)),
  reference: staff(nullable(text), "The booking site's number."),
  total: everyone(nullable(money)),
  balance: desk(nullable(money), "Still owed, as the PMS last said."),
  rate_plan: desk(nullable(text)),
  arrival_time: everyone(nullable(text)),
  vip: desk(flag),
  has_notes: desk(flag, "If notes is null all the same, a manager can read them."),
  notes: desk(nullable(text)),
  staff_notes: desk(list(record(staffNoteFields))),
};

export function bookingDetails(booking: Booking, context: ToolContext): ValuesOf<typeof bookingDetailFields> {
  const { hotel } = booking;
  return {
    property_name: hotel.name,
    room: booking.room,
    adults: booking.adults,
    children: booking.children,
    reference: booking.reference,
    total: moneyOrNull(booking.totalMinor, hotel.currency),
    balance: moneyOrNull(booking.balanceMinor, hotel.currency),
    rate_plan: booking.ratePlan,
    arrival_time: booking.arrivalTime,
    vip: booking.isVip ?? false,
    has_notes: Boolean(booking.notes),
    notes: notesFor(booking, context),
    staff_notes: (booking.staffNotes ?? []).map(staffNoteValues),
  };
}

/** Notes can hold health data, so each hotel decides whether its desk reads them. */
export function notesFor({ notes, hotel }: Booking, { caller }: ToolContext): string | null {
  return caller.role === "manager" || hotel.deskSeesNotes ? notes : null;
}

export function staffNoteValues({ text, by, at }: StaffNote): ValuesOf<typeof staffNoteFields> {
  return { note: text, by, at };
}
