// The floor: the least that a Worker can do to answer with a booking.
import { readBooking } from "./booking.ts";

export default {
  async fetch(request) {
    const { params } = await request.json<{ params: { arguments: { booking_id: string } } }>();
    const bookings = await readBooking(params.arguments.booking_id);
    return Response.json({ result: { structuredContent: { bookings } } });
  },
} satisfies ExportedHandler;
