import { eq, isNull, lt, type SQL, sql } from "drizzle-orm";
import type { Particulars } from "../../../engine/erasure/mentions.ts";
import type { Change } from "../../../engine/store/database.ts";
import { type Guest, ofStays } from "../../../engine/store/erasure.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { isAmong, precondition } from "../../../engine/store/sql.ts";
import type { BookingRef } from "../../../kernel/caller.ts";
import { grants, people } from "../../access/schema.ts";
import { bookings } from "../../bookings/schema.ts";

export type Stay = BookingRef & Particulars & { readonly checkIn: string; readonly checkOut: string };
export type Account = Guest["people"][number] & Particulars;

/** Finds whom to erase. */
export class Guests extends GroupStore {
  staysWithEmail(email: string): Promise<Stay[]> {
    return this.#stays(this.own(bookings, eq(bookings.guestEmail, email)));
  }

  staysWithId(bookingId: string): Promise<Stay[]> {
    return this.#stays(this.own(bookings, eq(bookings.bookingId, bookingId)));
  }

  /** Not yet erased, the oldest first. */
  staysEndedBefore(date: string, most: number): Promise<Stay[]> {
    return this.#stays(this.#endedBefore(date), most);
  }

  countEndedBefore(date: string): Promise<number> {
    return this.db.$count(bookings, this.#endedBefore(date));
  }

  /** A stay that was extended or erased meanwhile fails it. */
  stillEndedBefore(date: string, stays: readonly Stay[]): Change {
    return precondition(sql`(SELECT count(*) FROM ${bookings}
      WHERE ${this.#endedBefore(date)} AND ${ofStays(bookings, { stays })}) = ${stays.length}`);
  }

  /** The people with these emails who have no booking but these. */
  async accountsEndingWith(stays: readonly Stay[], emails: readonly string[]): Promise<Account[]> {
    const others = this.own(
      bookings,
      eq(bookings.guestEmail, people.email),
      sql`NOT ${ofStays(bookings, { stays })}`,
    );
    const found = await this.db
      .select({ personId: people.personId, name: people.name, email: people.email })
      .from(people)
      .where(
        this.own(
          people,
          isAmong(people.email, emails),
          sql`NOT EXISTS (SELECT 1 FROM ${bookings} WHERE ${others})`,
        ),
      );
    const ids = found.map(({ personId }) => personId);
    const staff = await this.db
      .select({ personId: grants.personId })
      .from(grants)
      .where(this.own(grants, isAmong(grants.personId, ids), sql`${grants.role} <> 'guest'`));
    return found.map((person) => ({
      ...person,
      isStaff: staff.some(({ personId }) => personId === person.personId),
    }));
  }

  #endedBefore(date: string): SQL {
    return this.own(bookings, isNull(bookings.erasedAt), lt(bookings.checkOut, date));
  }

  #stays(which: SQL, most?: number): Promise<Stay[]> {
    const { propertyId, bookingId, guestName: name, guestEmail: email, phone, checkIn, checkOut } = bookings;
    const query = this.db
      .select({ propertyId, bookingId, name, email, phone, checkIn, checkOut })
      .from(bookings)
      .where(which);
    return most === undefined ? query : query.orderBy(checkOut).limit(most);
  }
}
