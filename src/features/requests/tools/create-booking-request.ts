import { z } from "zod";
import { freeText } from "../../../engine/tools/arguments.ts";
import { defineWrite } from "../../../engine/tools/define.ts";
import { everyone, nullable, text, type ValuesOf } from "../../../engine/tools/shapes.ts";
import { bookingArguments, findBooking } from "../../bookings/index.ts";
import { announceIfWaiting, draftRequest, fileRequest } from "../filing.ts";
import { SERVICE_KINDS, stateOf } from "../rules.ts";
import { type HotelRequest, Requests } from "../store/requests.ts";
import { findRequest } from "./find-request.ts";

const output = {
  request_id: everyone(text),
  status: everyone(text, "PENDING until staff decide."),
  state: everyone(text, "waiting or closed."),
  kind: everyone(text),
  details: everyone(text),
  booking_id: everyone(nullable(text)),
  property: everyone(text),
};

function valuesOf(request: HotelRequest): ValuesOf<typeof output> {
  return {
    request_id: request.requestId,
    status: request.status,
    state: stateOf(request.status),
    kind: request.kind,
    details: request.details,
    booking_id: request.bookingId,
    property: request.propertyId,
  };
}

export const createBookingRequest = defineWrite({
  name: "create_booking_request",
  title: "Ask for something on a booking",
  description:
    "Asks the hotel's staff for something on a booking, such as a late check-out. It changes nothing by itself and stays PENDING until a person decides, so do not promise it. Not for money.",
  toolset: "core",
  permission: "requests:create",
  tier: 2,
  refusals: ["not_found", "conflict"],
  input: {
    ...bookingArguments,
    kind: z.enum(SERVICE_KINDS),
    details: freeText("What is wanted, in plain words."),
  },
  output,
  example: { booking_id: "BR-1042", kind: "late_checkout", details: "Until 14:00, please." },

  async plan({ kind, details, ...named }, context) {
    const booking = await findBooking(named, context);
    const earlier = await new Requests(context.scope).onBooking(booking);
    const request = draftRequest(
      booking,
      { kind, details, amountMinor: null, status: "PENDING" },
      earlier,
      context,
    );
    return {
      ref: request.requestId,
      output: valuesOf(request),
      changes: fileRequest(request, booking, context),
      announcements: announceIfWaiting(request, booking),
    };
  },

  replay: async (requestId, context) => valuesOf(await findRequest(requestId, context)),
});
