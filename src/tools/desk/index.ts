import type { Tool } from "../../engine/tools/define.ts";
import { listBookings } from "./list-bookings.ts";
import { listRequests } from "./list-requests.ts";
import { updateRequest } from "./update-request.ts";

export const desk: readonly Tool[] = [listBookings, listRequests, updateRequest];
