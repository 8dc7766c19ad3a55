import { allOf } from "../feature.ts";
import { planSweeps } from "../store/expiry.ts";
import type { Job } from "./job.ts";

const ROWS_PER_STEP = 1000;

export const forgetExpired: Job = {
  name: "expired.forget",
  async due({ services, database, now }) {
    const sweeps = await planSweeps(database, allOf(services.features, "tables"), now, ROWS_PER_STEP);
    return sweeps.map(({ name, count, change }) => ({ facts: { detail: name, count }, changes: [change] }));
  },
};
