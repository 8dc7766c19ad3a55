import type { Booking } from "../../bookings/index.ts";

/** Until then, a check on a changeover day is the leaving guest's. */
const CHANGEOVER_TIME = "12:00";

/** A booking as finance sees it: nothing about the guest. */
export type RoomStay = Pick<Booking, "bookingId" | "room" | "checkIn" | "checkOut" | "status">;

/** Among one room's stays: who held it on a business date, at a time on the hotel's clock. Two at once is nobody. */
export function holderOf(stays: readonly RoomStay[], date: string, at?: string): RoomStay | undefined {
  const leaving = stays.filter(({ checkOut }) => checkOut === date);
  const staying = stays.filter(({ checkIn, checkOut }) => checkIn <= date && date < checkOut);
  const isMorning = at !== undefined && at < `${date} ${CHANGEOVER_TIME}`;
  const holders = staying.length === 0 || (isMorning && leaving.length > 0) ? leaving : staying;
  return holders.length === 1 ? holders[0] : undefined;
}
