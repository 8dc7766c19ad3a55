import type { Feature } from "../../engine/feature.ts";
import { expireRequests } from "./jobs.ts";
import { requests } from "./schema.ts";
import { createBookingRequest } from "./tools/create-booking-request.ts";
import { listRequests } from "./tools/list-requests.ts";
import { updateRequest } from "./tools/update-request.ts";

export {
  announceIfWaiting,
  approvedBy,
  consoleLink,
  draftRequest,
  fileRequest,
  newRequest,
  requireWaiting,
} from "./filing.ts";
export type { Approval, RequestHandler, Review } from "./review.ts";
export {
  askerMayApprove,
  COUNTED_STATUSES,
  FIX_KINDS,
  kindName,
  type RequestKind,
  type RequestStatus,
  stateOf,
  statusAt,
  statusesIn,
  WAIT_MS,
} from "./rules.ts";
export {
  type BookingKey,
  type HotelRequest,
  isOnBooking,
  isOverdue,
  type RequestOutcome,
  Requests,
  seekRequests,
} from "./store/requests.ts";
export { bookingOf, findRequest, requestIdArgument } from "./tools/find-request.ts";
export { amountOf, requestFields, requestValues } from "./tools/request-view.ts";
export { fixFields, type lineFields } from "./tools/review-view.ts";

export const requestsFeature: Feature = {
  tools: [createBookingRequest, listRequests, updateRequest],
  tables: [requests],
  jobs: [expireRequests],
  pages: () => import("./pages/index.ts"),
};
