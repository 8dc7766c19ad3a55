import type { Tool } from "../../engine/tools/define.ts";
import { listActivities } from "../../features/activities/tools/list-activities.ts";
import { lookupBooking } from "../../features/bookings/tools/lookup-booking.ts";
import { approveCreditRequest } from "../../features/credits/tools/approve-credit-request.ts";
import { issueCreditRequest } from "../../features/credits/tools/issue-credit-request.ts";
import { getAuditLog } from "../../features/oversight/tools/get-audit-log.ts";
import { searchPolicy } from "../../features/policies/tools/search-policy.ts";
import { createBookingRequest } from "../../features/requests/tools/create-booking-request.ts";

export const core: readonly Tool[] = [
  searchPolicy,
  lookupBooking,
  listActivities,
  createBookingRequest,
  issueCreditRequest,
  approveCreditRequest,
  getAuditLog,
];
