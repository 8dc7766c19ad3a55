import type { BookingRef } from "../kernel/caller.ts";
import { demoAllotments } from "./stock.ts";

export interface DemoReservation extends BookingRef {
  readonly roomType: string;
  readonly capacity: number;
  /** In days from today. */
  readonly arrives: number;
  readonly nights: number;
  /** The terminal's reference. Without one the booking is pending. */
  readonly paidBy: string | null;
}

// biome-ignore format: a row for each stay
export const DEMO_RESERVATIONS: readonly DemoReservation[] = [
  { bookingId: "BK-7001", propertyId: "beach-resort", roomType: "Ocean King", capacity: 3, arrives: 21, nights: 3, paidBy: "POS-48211" },
  { bookingId: "BK-7002", propertyId: "beach-resort", roomType: "Garden Queen", capacity: 2, arrives: 45, nights: 2, paidBy: null },
];

/** What the stay's nights are on sale for. */
export function priceOf({ propertyId, roomType, nights }: DemoReservation, checkIn: string): number {
  const onSale = demoAllotments(propertyId, checkIn).filter((night) => night.room_type === roomType);
  return onSale.slice(0, nights).reduce((sum, night) => sum + Number(night.rate), 0);
}
