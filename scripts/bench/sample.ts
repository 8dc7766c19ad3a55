// The data that all three servers read. The baseline Workers import this too, so it imports nothing.

export const GROUP = "bench";

export const HOTEL = { id: "harbour", name: "Harbour Hotel", time_zone: "Europe/Lisbon", currency: "EUR" };

export const BOOKING_COUNT = 1000;

/** Any whole number names a booking, so a run walks through all of them. */
export function sampleBooking(turn: number): { booking_id: string; guest_name: string; guest_email: string } {
  const number = turn % BOOKING_COUNT;
  return {
    booking_id: `HB-${number}`,
    guest_name: `Guest ${number}`,
    guest_email: `guest-${number}@example.com`,
  };
}

export const STAY = {
  property: HOTEL.id,
  phone: "+1 202 555 0142",
  check_in: "2026-03-14",
  check_out: "2026-03-17",
  room_type: "King",
  rate: "300.00",
  total: "900.00",
};
