import type { Feature } from "../../engine/feature.ts";
import { fixesCurrency } from "../hotels/index.ts";
import { bookingsKind } from "./import-kind.ts";
import { bookings, bookingTerms, travelers } from "./schema.ts";
import { bookingAskedFor } from "./tools/find-booking.ts";
import { lookupBooking } from "./tools/lookup-booking.ts";

export { bookingsKind } from "./import-kind.ts";
export { type BookingStatus, hasOverstayed, STAY_VIEWS, type StayView, searchTermsOf } from "./rules.ts";
export {
  type Booking,
  Bookings,
  EFFECTIVE_STATUS,
  EFFECTIVE_TOTAL,
  isLive,
  visibleBookings,
} from "./store/bookings.ts";
export { type KnownRoom, type Occupancy, Rooms } from "./store/rooms.ts";
export { bookingFields, bookingValues } from "./tools/booking-view.ts";
export {
  bookingDetailFields,
  bookingDetails,
  notesFor,
  staffNoteFields,
  staffNoteValues,
} from "./tools/details-view.ts";
export {
  bookingArguments,
  bookingNotFound,
  findBooking,
  listAt,
  noteBookings,
} from "./tools/find-booking.ts";

export const bookingsFeature: Feature = {
  tools: [lookupBooking],
  refusedAbout: [bookingAskedFor],
  tables: [bookings, bookingTerms, travelers],
  importKinds: [bookingsKind],
  importRules: [fixesCurrency("bookings", [bookings])],
};
