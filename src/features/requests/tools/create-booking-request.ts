import { z } from "zod";
import { maskCards } from "../../../engine/guard/cards.ts";
import { freeText } from "../../../engine/tools/arguments.ts";
import { defineWrite } from "../../../engine/tools/define.ts";
import {
  everyone,
  list,
  markedText,
  nullable,
  record,
  sentence,
  staff,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { dateField, timeField } from "../../../kernel/fields.ts";
import { bookingArguments, findBooking } from "../../bookings/index.ts";
import { detailsOf, draftRequest, fileRequest, isTakenBack } from "../filing.ts";
import { idsOf } from "../kind.ts";
import type { Assessment } from "../services/assess.ts";
import { assessService, reassess, SERVICE_KINDS } from "../services/kinds.ts";
import { waitsUntil } from "../services/rules.ts";
import { stateOf } from "../statuses.ts";
import { type HotelRequest, Requests } from "../store/requests.ts";
import { findRequest } from "./find-request.ts";

const output = {
  request_id: everyone(text),
  status: everyone(text, "PENDING until staff decide."),
  state: everyone(text, "waiting or closed."),
  kind: everyone(text),
  details: everyone(markedText),
  booking_id: everyone(nullable(text)),
  property: everyone(text),
  expires_at: everyone(text),
  warnings: everyone(list(sentence), "What could not be made sure of. Tell the person."),
  free_rooms: staff(
    list(record({ room: staff(text), room_type: staff(nullable(text)) })),
    "For a move: rooms that look free.",
  ),
};

function valuesOf(request: HotelRequest, { warnings, freeRooms = [] }: Assessment): ValuesOf<typeof output> {
  return {
    request_id: request.requestId,
    status: request.status,
    state: stateOf(request.status),
    kind: request.kind,
    details: detailsOf(request),
    booking_id: request.bookingId,
    property: request.propertyId,
    expires_at: request.expiresAt,
    warnings,
    free_rooms: freeRooms.map(({ room, roomType }) => ({ room, room_type: roomType })),
  };
}

export const createBookingRequest = defineWrite({
  name: "create_booking_request",
  title: "Ask for something on a booking",
  description:
    "Asks the hotel's staff for something on a booking, such as a late check-out. It changes nothing by itself and stays PENDING until a person decides, so do not promise it. Give the dates, activity, ages or room that you know: they are checked. Not for money.",
  toolset: "core",
  permission: "requests:create",
  tier: 2,
  refusals: ["not_found", "conflict"],
  input: {
    ...bookingArguments,
    kind: z.enum(idsOf(SERVICE_KINDS)),
    details: freeText("What is wanted, in plain words."),
    date: dateField.optional(),
    time: timeField.optional(),
    activity_id: z.string().trim().min(1).max(200).overwrite(maskCards).optional(),
    ages: z
      .array(z.number().int().min(0).max(120))
      .min(1)
      .max(50)
      .optional()
      .describe("Of those who would take part."),
    check_in: dateField.optional().describe("The new arrival."),
    check_out: dateField.optional().describe("The new departure."),
    room: z.string().trim().min(1).max(64).overwrite(maskCards).optional().describe("The room wanted."),
  },
  output,
  example: { booking_id: "BR-1042", kind: "late_checkout", details: "Until 14:00, please." },

  async plan({ booking_id, property, kind, details, ...asked }, context) {
    const booking = await findBooking({ booking_id, property }, context);
    const particulars = Object.keys(asked).length > 0 ? asked : null;
    const ask = { kind, details, particulars, amountMinor: null, status: "PENDING" } as const;
    const assessment = await assessService(ask, booking, context);
    const earlier = await new Requests(context).onBooking(booking);
    const request = {
      ...draftRequest(booking, ask, earlier, context),
      expiresAt: waitsUntil(booking, context.now),
    };
    return {
      ref: request.requestId,
      output: valuesOf(request, assessment),
      changes: fileRequest(request, booking, earlier, context),
    };
  },

  isOver: isTakenBack,
  async replay(requestId, context) {
    const request = await findRequest(requestId, context);
    return valuesOf(
      request,
      stateOf(request.status) === "waiting" ? await reassess(request, context) : { warnings: [] },
    );
  },
});
