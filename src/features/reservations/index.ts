import type { Feature } from "../../engine/feature.ts";
import { fixesCurrency } from "../hotels/index.ts";
import { CHANGE_KINDS } from "./changes/kinds.ts";
import { newBookingKind } from "./changes/new-booking.ts";
import { allotmentsKind, couponsKind, journeysKind, membersKind, weatherKind } from "./import-kinds.ts";
import { lapseHolds } from "./jobs.ts";
import { matchBookingsMadeHere } from "./matching.ts";
import { allotments, coupons, journeys, members, payments, reservations, weather } from "./schema.ts";
import { addTraveler } from "./tools/add-traveler.ts";
import { applyCoupon } from "./tools/apply-coupon.ts";
import { cancelBooking } from "./tools/cancel-booking.ts";
import { checkLoyalty } from "./tools/check-loyalty.ts";
import { createBooking } from "./tools/create-booking.ts";
import { getBooking } from "./tools/get-booking.ts";
import { overridePrice } from "./tools/override-price.ts";
import { payBooking } from "./tools/pay-booking.ts";
import { requestRefund } from "./tools/request-refund.ts";
import { searchHotels } from "./tools/search-hotels.ts";
import { searchFlights, searchTrains } from "./tools/search-journeys.ts";

export { underOurBookingIds } from "./matching.ts";
export type { JourneyMode } from "./rules/reservations.ts";
export { NO_TERMS } from "./rules/terms.ts";
export { PmsLinks } from "./store/pms-links.ts";
export { Reservations } from "./store/reservations.ts";
export { hasReservation } from "./store/sales.ts";
export { reservationFields, reservationValues } from "./tools/reservation-view.ts";

export const reservationsFeature: Feature = {
  tools: [
    ...[searchHotels, createBooking, getBooking, addTraveler, applyCoupon, checkLoyalty, payBooking],
    ...[requestRefund, cancelBooking, overridePrice, searchFlights, searchTrains],
  ],
  requestKinds: [...CHANGE_KINDS, newBookingKind],
  tables: [allotments, journeys, weather, coupons, members, reservations, payments],
  importKinds: [allotmentsKind, journeysKind, weatherKind, couponsKind, membersKind],
  importRules: [
    matchBookingsMadeHere,
    fixesCurrency("allotments, journeys or coupons", [allotments, journeys, coupons]),
  ],
  bookingAliases: [(id, scope) => new PmsLinks(scope).withPmsId(id)],
  jobs: [lapseHolds],
  pages: () => import("./pages/index.tsx"),
};
