import type { Job } from "../../engine/jobs/job.ts";
import { lapseHold, overdueHolds } from "./store/holds.ts";

const HOLDS_PER_ROUND = 25;

/** Readers already treat an overdue hold as lapsed. This gives that fact its audit record. */
export const lapseHolds: Job = {
  name: "booking.lapse",
  async due({ database, now }) {
    const overdue = await overdueHolds(database, now, HOLDS_PER_ROUND);
    return overdue.map((hold) => ({
      facts: { detail: "lapsed", property: hold.propertyId, booking: hold.bookingId },
      changes: lapseHold(database, hold, now),
    }));
  },
};
