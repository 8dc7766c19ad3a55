import type { Feature } from "../../engine/feature.ts";
import { fixesCurrency } from "../hotels/index.ts";
import { keptPaymentKind } from "./changes/kept-payment.ts";
import { CHANGE_KINDS } from "./changes/kinds.ts";
import { newBookingKind } from "./changes/new-booking.ts";
import { allotmentsKind, couponsKind, journeysKind, membersKind, weatherKind } from "./import-kinds.ts";
import { lapseHolds } from "./jobs.ts";
import { matchBookingsMadeHere } from "./matching.ts";
import { allotments, coupons, journeys, members, payments, reservations, weather } from "./schema.ts";
import { salesRestOnImports } from "./store/dependents.ts";
import { PmsLinks } from "./store/pms-links.ts";
import { addTraveler } from "./tools/add-traveler.ts";
import { applyCoupon } from "./tools/apply-coupon.ts";
import { cancelBooking } from "./tools/cancel-booking.ts";
import { checkLoyalty } from "./tools/check-loyalty.ts";
import { createBooking } from "./tools/create-booking.ts";
import { getBooking } from "./tools/get-booking.ts";
import { overridePrice } from "./tools/override-price.ts";
import { requestCancellation } from "./tools/request-cancellation.ts";
import { requestRefund } from "./tools/request-refund.ts";
import { searchHotels } from "./tools/search-hotels.ts";
import { searchFlights, searchTrains } from "./tools/search-journeys.ts";

export { PAID_BACK } from "./changes/kinds.ts";
export { planConfirmation } from "./confirm.ts";
export { underOurBookingIds } from "./matching.ts";
export { RECHECK_PAYMENT } from "./names.ts";
export { failedToPayBack } from "./receipt.ts";
export { receiptLinkOf } from "./receipt-link.ts";
export { conditionsToRetake } from "./retake.ts";
export { paymentMethodsOf } from "./rules/offer-payment.ts";
export { type JourneyMode, PAYMENT_METHODS, PAYMENT_RETURN, STRIPE, totalOf } from "./rules/reservations.ts";
export { describeTerms, NO_TERMS } from "./rules/terms.ts";
export { PmsLinks } from "./store/pms-links.ts";
export { type Payment, Reservations, type Reserved, receivedOn } from "./store/reservations.ts";
export { hasReservation } from "./store/sales.ts";
export {
  findReservation,
  type ReservationValues,
  reservationFields,
  reservationValues,
  valuesWithRefunds,
} from "./tools/reservation-view.ts";

export const reservationsFeature: Feature = {
  tools: [
    ...[searchHotels, createBooking, getBooking, addTraveler, applyCoupon, checkLoyalty],
    ...[requestRefund, requestCancellation, cancelBooking, overridePrice, searchFlights, searchTrains],
  ],
  requestKinds: [...CHANGE_KINDS, newBookingKind, keptPaymentKind],
  tables: [allotments, journeys, weather, coupons, members, reservations, payments],
  importKinds: [allotmentsKind, journeysKind, weatherKind, couponsKind, membersKind],
  importRules: [
    ...salesRestOnImports,
    matchBookingsMadeHere,
    fixesCurrency("allotments, journeys or coupons", [allotments, journeys, coupons]),
  ],
  bookingAliases: [(id, scope) => new PmsLinks(scope).withPmsId(id)],
  jobs: [lapseHolds],
  pages: () => import("./pages/index.tsx"),
};
