import type { Job } from "../../engine/jobs/job.ts";
import { expireRequest, overdueRequests } from "./store/expiry.ts";

const REQUESTS_PER_ROUND = 25;

/** Readers already treat an overdue request as expired. This gives that fact its audit record. */
export const expireRequests: Job = {
  name: "request.expire",
  async due({ database, now }) {
    const overdue = await overdueRequests(database, now, REQUESTS_PER_ROUND);
    return overdue.map((request) => ({
      facts: {
        detail: "expired",
        request: request.requestId,
        property: request.propertyId,
        ...(request.bookingId !== null && { booking: request.bookingId }),
      },
      changes: expireRequest(database, request, now),
    }));
  },
};
