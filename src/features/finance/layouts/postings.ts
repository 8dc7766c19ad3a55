// What a PMS exports for finance. docs/import-formats.md lists the layouts.
import { type HandMade, type Layout, titles } from "../../../engine/importing/layout.ts";

const opera: Layout = {
  name: "OPERA journal",
  signature: [["TRX_NO"], ["TRX_CODE", "CASHIER_DEBIT"]],
  columns: {
    posting_id: ["TRX_NO"],
    code: ["TRX_CODE"],
    date: ["BUSINESS_DATE", "BUSINESS_FORMAT_DATE", "TRX_DATE"],
    debit: ["CASHIER_DEBIT"],
    credit: ["CASHIER_CREDIT"],
    description: ["TRX_DESC"],
    booking_id: ["CONFIRMATION_NO"],
    check_number: ["CHEQUE_NUMBER"],
  },
  // A subtotal repeats the date of the lines above it.
  skip: [{ column: "posting_id", when: /^(?:(?:grand|sub)[ -]?)?totals?\b/i, cause: "total row" }],
  hotelCode: "RESORT",
  footer: /^(SUM|COUNT|CS|CF)_|^LOGO$/i,
  dateOrder: "dmy",
};

export const POSTING_LAYOUTS: readonly Layout[] = [opera];

export const HAND_MADE_POSTINGS: HandMade = {
  columns: {
    date: titles("Business date, Posting date, Transaction date"),
    posting_id: titles("Transaction id, Transaction number, Transaction no, Posting number, Posting no, Id"),
    code: titles("Transaction code"),
    room: titles("Room number, Room no"),
    booking_id: titles("Confirmation number, Reservation number, Booking"),
    outlet: titles("Revenue center, Revenue centre"),
    check_number: titles("Check no, Check"),
  },
  words: { type: { charge: /^(debit|revenue)$/, credit: /^(rebate|allowance|adjustment)$/ } },
};

export const HAND_MADE_ROOM_STATS: HandMade = {
  columns: {
    date: titles("Business date, Day"),
    rooms_sold: titles("Rooms occupied, Occupied rooms, Room nights, Sold"),
    rooms_available: titles("Available rooms, Total rooms, Available"),
    room_revenue: titles("Rooms revenue, Accommodation revenue"),
    food_beverage: titles(
      "Food beverage revenue, Food and beverage revenue, Food and beverage, F&B revenue, F&B",
    ),
  },
};
