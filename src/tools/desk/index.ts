import type { Tool } from "../../engine/tools/define.ts";
import { listRequests } from "../../features/requests/tools/list-requests.ts";
import { updateRequest } from "../../features/requests/tools/update-request.ts";
import { listBookings } from "./list-bookings.ts";

export const desk: readonly Tool[] = [listBookings, listRequests, updateRequest];
