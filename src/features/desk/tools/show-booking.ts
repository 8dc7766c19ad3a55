import { defineRead } from "../../../engine/tools/define.ts";
import {
  flag,
  integer,
  list,
  money,
  nullable,
  only,
  record,
  sentence,
  staff,
  text,
} from "../../../engine/tools/shapes.ts";
import { DEFAULT_PAGE_SIZE } from "../../../kernel/paging.ts";
import { GuestLinks } from "../../access/index.ts";
import {
  bookingArguments,
  bookingDetailFields,
  bookingDetails,
  bookingFields,
  bookingValues,
  findBooking,
} from "../../bookings/index.ts";
import { allowancesOn, HOLD_REASONS, suspectTextOn } from "../../credits/index.ts";
import { Requests, requestRowFields, requestRowValues } from "../../requests/index.ts";
import { highlighted } from "./highlighted.ts";
import { oneReservationInFull, reservationInFull } from "./reservation-in-full.ts";

const suspectText = record({
  texts: staff(list(highlighted)),
  seen: staff(text, "Send it back to clear exactly these."),
  is_cleared: staff(flag),
});

export const showBooking = defineRead({
  name: "show_booking",
  title: "Show a booking",
  description:
    "One booking with its payments, credits, requests and guest links, and for a manager its suspect text.",
  toolset: "console",
  permission: "bookings:read",
  refusals: ["not_found"],
  input: bookingArguments,
  output: {
    ...bookingFields,
    ...bookingDetailFields,
    reservation: staff(nullable(record(reservationInFull)), "null for a booking from the PMS."),
    credits_so_far: staff(nullable(money)),
    may_still_issue: staff(nullable(money)),
    credit_hold: staff(nullable(sentence)),
    suspect_text: only("manager")(nullable(suspectText)),
    requests: staff(list(record(requestRowFields)), `The latest ${DEFAULT_PAGE_SIZE}.`),
    request_count: staff(integer),
    live_guest_links: staff(integer),
    as_of: staff(nullable(text)),
  },
  example: { booking_id: "BR-1042" },

  async run(named, context) {
    const { scope } = context;
    const booking = await findBooking(named, context);
    const { propertyId, bookingId } = booking;
    const [everyRequest, latest, links, [allowance], reservation] = await Promise.all([
      new Requests(context).onBooking(booking),
      new Requests(context).list({ propertyId, bookingId }, { limit: DEFAULT_PAGE_SIZE }),
      new GuestLinks(scope).liveFor(booking),
      allowancesOn([booking], context),
      oneReservationInFull(booking, context),
    ]);
    const suspect = suspectTextOn(booking, everyRequest);
    const output = {
      ...bookingValues(booking),
      ...bookingDetails(booking, context),
      reservation,
      credits_so_far: allowance?.soFar ?? null,
      may_still_issue: allowance?.mayIssue ?? null,
      credit_hold: allowance?.hold ? HOLD_REASONS[allowance.hold] : null,
      suspect_text: suspect && {
        texts: suspect.texts,
        seen: suspect.fingerprint,
        is_cleared: suspect.fingerprint === booking.clearedText,
      },
      requests: latest.items.map((request) => requestRowValues(request, context)),
      request_count: latest.totalCount,
      live_guest_links: links.length,
      as_of: booking.asOf,
    };
    return { output };
  },
});
