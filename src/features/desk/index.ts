import type { Tool } from "../../engine/tools/define.ts";
import { listRequests } from "../requests/tools/list-requests.ts";
import { updateRequest } from "../requests/tools/update-request.ts";
import { listBookings } from "./tools/list-bookings.ts";

export const desk: readonly Tool[] = [listBookings, listRequests, updateRequest];
