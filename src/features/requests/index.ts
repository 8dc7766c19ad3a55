import type { Feature } from "../../engine/feature.ts";
import { expireRequests } from "./jobs.ts";
import { requests } from "./schema.ts";
import { FEE_KINDS } from "./services/fee.ts";
import { SERVICE_KINDS } from "./services/kinds.ts";
import { requestsRestOnImports } from "./store/dependents.ts";
import { createBookingRequest } from "./tools/create-booking-request.ts";

export {
  addRequest,
  approvedBy,
  consoleLink,
  detailsOf,
  draftRequest,
  fileRequest,
  isTakenBack,
  newRequest,
  textsOf,
} from "./filing.ts";
export {
  type FolioItem,
  idsOf,
  isMoney,
  kindOf,
  MONEY_RULES,
  POST_IN_PMS,
  type Remainder,
  type RequestKind,
  type RequestWatcher,
  returnedWordsOf,
  type ToPostWords,
  toPostWordsOf,
} from "./kind.ts";
export { close, type Move, type MovingContext, requireTransition } from "./moving.ts";
export { type Approval, type Review, whyItWaits } from "./review.ts";
export { waitsUntil } from "./services/rules.ts";
export {
  COUNTED_STATUSES,
  hasComeBack,
  isBeingPosted,
  REQUEST_STATES,
  REQUEST_STATUSES,
  type RequestStatus,
  stateOf,
  statusAt,
  statusesIn,
  WAIT_MS,
} from "./statuses.ts";
export { type BookingKey, isOnBooking, isOverdue, seekRequests } from "./store/conditions.ts";
export type { RequestFilter } from "./store/filter.ts";
export {
  type HotelRequest,
  type NamedRequest,
  type RequestOutcome,
  type RequestSum,
  Requests,
} from "./store/requests.ts";
export { bookingOf, findRequest, requestIdArgument } from "./tools/find-request.ts";
export {
  amountOf,
  requestFields,
  requestRowFields,
  requestRowValues,
  requestValues,
} from "./tools/request-view.ts";
export { fixFields, type lineFields } from "./tools/review-view.ts";
export { replayStanding, standingFields, standingOf } from "./tools/status-view.ts";
export { updateRequest } from "./tools/update-request.ts";
export { postedTransition } from "./transitions.ts";

export const requestsFeature: Feature = {
  tools: [createBookingRequest],
  requestKinds: [...SERVICE_KINDS, ...FEE_KINDS],
  importRules: [...requestsRestOnImports],
  tables: [requests],
  jobs: [expireRequests],
  pages: () => import("./pages/index.ts"),
};
