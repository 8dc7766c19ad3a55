import type { Call } from "./rounds.ts";
import { sampleBooking } from "./sample.ts";
import { callTool } from "./wire.ts";

export function lookUp(server: URL, keys: readonly string[], { isRecorded = false } = {}): Call {
  return async (caller, turn) => {
    const { booking_id, guest_name } = sampleBooking(turn);
    const result = await callTool<{ bookings: { guest_name: string }[] }>(
      server,
      keys[caller] ?? "",
      "lookup_booking",
      { booking_id },
    );
    if (result.structuredContent.bookings[0]?.guest_name !== guest_name) {
      throw new Error(`Asked for ${booking_id} and got ${JSON.stringify(result)}`);
    }
    if (isRecorded && !result._meta?.["hotel-tools/receipt"])
      throw new Error("A reply came with no receipt.");
  };
}
