import type { Feature } from "../../engine/feature.ts";
import { updateRequest } from "../requests/index.ts";
import { DESK_PROMPTS } from "./prompts.ts";
import { addBookingNote } from "./tools/add-booking-note.ts";
import { getBill } from "./tools/get-bill.ts";
import { getBriefing } from "./tools/get-briefing.ts";
import { getContext } from "./tools/get-context.ts";
import { listBookings } from "./tools/list-bookings.ts";
import { listRequests } from "./tools/list-requests.ts";

export const deskFeature: Feature = {
  tools: [getContext, getBriefing, listBookings, getBill, addBookingNote, listRequests, updateRequest],
  prompts: DESK_PROMPTS,
  pages: () => import("./pages/index.ts"),
};
