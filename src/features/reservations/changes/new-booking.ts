import { MONEY_RULES, type RequestKind } from "../../requests/index.ts";
import { NEW_BOOKING } from "../rules/reservations.ts";

export const newBookingKind: RequestKind = {
  kind: NEW_BOOKING,
  name: "New booking",
  ...MONEY_RULES,
  toPost: {
    status: "To enter in the PMS",
    instruction:
      "Enter the stay in the PMS with this booking's id as its reference, and this closes by itself. Or enter the PMS's own id for it here.",
    referenceLabel: "Booking id in the PMS",
    button: "Mark entered",
    done: "Entered",
  },
};
