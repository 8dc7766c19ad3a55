import { date, signedAmount, wholeNumber } from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { HAND_MADE_ROOM_STATS } from "../layouts/postings.ts";
import { roomStats } from "../schema.ts";
import { currency, property } from "./columns.ts";

export const roomStatsKind = defineKind({
  name: "room_stats",
  perHotel: true,
  table: roomStats,
  columns: {
    property,
    date: { type: date, required: true },
    rooms_sold: { type: wholeNumber(100_000), required: true },
    rooms_available: { type: wholeNumber(100_000) },
    room_revenue: { type: signedAmount, required: true },
    food_beverage: { type: signedAmount },
    currency,
  },
  mainAmount: "room_revenue",
  mayBeEmpty: true,
  handMade: HAND_MADE_ROOM_STATS,
});
