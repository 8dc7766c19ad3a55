import { isNotNull } from "drizzle-orm";
import type { Values } from "../../../engine/importing/values.ts";
import { ofStays } from "../../../engine/store/erasure.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { refOf } from "../../../kernel/caller.ts";
import { bookings } from "../../bookings/schema.ts";

export class ErasedFolios extends GroupStore {
  /** Those of these postings that are on an erased booking. */
  async among(postings: readonly Values[]): Promise<Values[]> {
    const stays = postings.flatMap(({ property, booking_id }) =>
      booking_id ? { propertyId: String(property), bookingId: String(booking_id) } : [],
    );
    if (stays.length === 0) return [];
    const erased = await this.db
      .select({ propertyId: bookings.propertyId, bookingId: bookings.bookingId })
      .from(bookings)
      .where(this.own(bookings, ofStays(bookings, { stays }), isNotNull(bookings.erasedAt)));
    const keys = new Set(erased.map(refOf));
    return postings.filter(({ property, booking_id }) => keys.has(`${property}/${booking_id}`));
  }
}
