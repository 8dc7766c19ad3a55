import type { Feature } from "../../engine/feature.ts";
import { updateRequest } from "../requests/index.ts";
import { listBookings } from "./tools/list-bookings.ts";
import { listRequests } from "./tools/list-requests.ts";

export const deskFeature: Feature = {
  tools: [listBookings, listRequests, updateRequest],
  pages: () => import("./pages/index.ts"),
};
