import type { Feature } from "../../engine/feature.ts";
import { listBookings } from "./tools/list-bookings.ts";

export const deskFeature: Feature = {
  tools: [listBookings],
  pages: () => import("./pages/index.ts"),
};
