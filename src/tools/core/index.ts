import type { Tool } from "../../engine/tools/define.ts";
import { listActivities } from "../../features/activities/tools/list-activities.ts";
import { lookupBooking } from "../../features/bookings/tools/lookup-booking.ts";
import { searchPolicy } from "../../features/policies/tools/search-policy.ts";
import { createBookingRequest } from "../../features/requests/tools/create-booking-request.ts";
import { approveCreditRequest } from "./approve-credit-request.ts";
import { getAuditLog } from "./get-audit-log.ts";
import { issueCreditRequest } from "./issue-credit-request.ts";

export const core: readonly Tool[] = [
  searchPolicy,
  lookupBooking,
  listActivities,
  createBookingRequest,
  issueCreditRequest,
  approveCreditRequest,
  getAuditLog,
];
