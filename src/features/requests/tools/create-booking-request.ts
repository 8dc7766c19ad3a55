import { z } from "zod";
import { freeText } from "../../../engine/tools/arguments.ts";
import { defineWrite } from "../../../engine/tools/define.ts";
import { everyone, markedText, nullable, text, type ValuesOf } from "../../../engine/tools/shapes.ts";
import { bookingArguments, findBooking } from "../../bookings/index.ts";
import { detailsOf, draftRequest, fileRequest, isTakenBack } from "../filing.ts";
import { idsOf, SERVICE_KINDS } from "../kind.ts";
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
};

function valuesOf(request: HotelRequest): ValuesOf<typeof output> {
  return {
    request_id: request.requestId,
    status: request.status,
    state: stateOf(request.status),
    kind: request.kind,
    details: detailsOf(request),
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
    kind: z.enum(idsOf(SERVICE_KINDS)),
    details: freeText("What is wanted, in plain words."),
  },
  output,
  example: { booking_id: "BR-1042", kind: "late_checkout", details: "Until 14:00, please." },

  async plan({ kind, details, ...named }, context) {
    const booking = await findBooking(named, context);
    const earlier = await new Requests(context).onBooking(booking);
    const request = draftRequest(
      booking,
      { kind, details, amountMinor: null, status: "PENDING" },
      earlier,
      context,
    );
    return {
      ref: request.requestId,
      output: valuesOf(request),
      changes: fileRequest(request, booking, earlier, context),
    };
  },

  isOver: isTakenBack,
  replay: async (requestId, context) => valuesOf(await findRequest(requestId, context)),
});
