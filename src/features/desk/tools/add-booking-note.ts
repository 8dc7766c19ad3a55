import { freeText } from "../../../engine/tools/arguments.ts";
import { defineWrite } from "../../../engine/tools/define.ts";
import { staff, text, type ValuesOf } from "../../../engine/tools/shapes.ts";
import { newId } from "../../../kernel/ids.ts";
import { conflict } from "../../../kernel/refusal.ts";
import { Staff } from "../../access/index.ts";
import {
  type Booking,
  Bookings,
  bookingArguments,
  findBooking,
  staffNoteFields,
  staffNoteValues,
} from "../../bookings/index.ts";
import type { StaffNote } from "../../bookings/schema.ts";

export const MAX_NOTE_CHARACTERS = 1000;
const MAX_NOTES = 30;

const output = { booking_id: staff(text), property: staff(text), ...staffNoteFields };

function valuesOf({ bookingId, propertyId }: Booking, note: StaffNote): ValuesOf<typeof output> {
  return { booking_id: bookingId, property: propertyId, ...staffNoteValues(note) };
}

export const addBookingNote = defineWrite({
  name: "add_booking_note",
  title: "Add a note for colleagues",
  description:
    "Adds a note to a booking for other staff. No guest reads it, no import overwrites it, and it does not go to the PMS.",
  toolset: "desk",
  permission: "bookings:note",
  instead: "create_booking_request",
  tier: 2,
  refusals: ["not_found", "conflict"],
  input: { ...bookingArguments, note: freeText("What the next shift should know.").max(MAX_NOTE_CHARACTERS) },
  output,
  example: { booking_id: "BR-1042", note: "Offered a quieter room from tomorrow." },

  async plan({ note: words, ...named }, context) {
    const { scope, caller, now } = context;
    const booking = await findBooking(named, context);
    if (booking.erasedAt !== null)
      throw conflict`This guest's data was erased, so the booking takes no notes.`;
    if ((booking.staffNotes?.length ?? 0) >= MAX_NOTES)
      throw conflict`This booking has ${MAX_NOTES} notes, which is the most.`;
    const names = await new Staff(scope).namesOf([caller.personId]);
    const note = {
      id: newId("NOTE"),
      text: words,
      by: names.get(caller.personId) ?? caller.personId,
      at: now,
    };
    return {
      ref: JSON.stringify([booking.propertyId, booking.bookingId, note.id]),
      output: valuesOf(booking, note),
      changes: new Bookings(scope).addStaffNote(booking, note),
    };
  },

  async replay(ref, context) {
    const [property, booking_id, noteId] = JSON.parse(ref);
    const booking = await findBooking({ property, booking_id }, context);
    const note = booking.staffNotes?.find(({ id }) => id === noteId);
    if (note === undefined) throw conflict`That note was added, and has since been erased.`;
    return valuesOf(booking, note);
  },
});
