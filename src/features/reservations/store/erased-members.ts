import { FOR_GOOD, Marks } from "../../../engine/erasure/store.ts";
import type { Values } from "../../../engine/importing/values.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { isAmong } from "../../../engine/store/sql.ts";
import { bookings } from "../../bookings/schema.ts";

export class ErasedMembers extends GroupStore {
  /** Those who asked to be erased and have no booking now. Retention leaves a membership alone. */
  async among(members: readonly Values[]): Promise<Values[]> {
    const marks = new Marks(this.database);
    const { marker } = await marks.state();
    const markOf = ({ email }: Values): string => marker.markOf(String(email));
    const lastDates = await marks.lastDatesOf(members.map(markOf));
    const erased = members.filter((member) => lastDates.get(markOf(member)) === FOR_GOOD);
    if (erased.length === 0) return [];

    const emails = erased.map(({ email }) => String(email));
    const back = await this.db
      .selectDistinct({ email: bookings.guestEmail })
      .from(bookings)
      .where(this.own(bookings, isAmong(bookings.guestEmail, emails)));
    return erased.filter((member) => !back.some(({ email }) => email === member.email));
  }
}
