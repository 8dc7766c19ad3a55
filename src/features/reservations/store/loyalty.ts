import { eq, max, type SQL, sql } from "drizzle-orm";
import { commitTime } from "../../../engine/ledger/store.ts";
import type { Change } from "../../../engine/store/database.ts";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { precondition } from "../../../engine/store/sql.ts";
import { isLive } from "../../bookings/index.ts";
import { bookings } from "../../bookings/schema.ts";
import { feeds } from "../../hotels/schema.ts";
import { members, reservations } from "../schema.ts";
import { isReservationsBooking } from "./sales.ts";

export interface Member {
  readonly email: string;
  readonly tier: string;
  /** What was earned, less the points on live bookings at any of the group's hotels. */
  readonly balance: number;
}

/** The members that one caller may see: for a guest, only themselves. */
export class Loyalty extends ScopedStore {
  async find(email: string): Promise<Member | undefined> {
    const guest = this.actor.guest;
    if (guest !== null && (guest.kind !== "email" || guest.email !== email)) return undefined;
    return this.db
      .select({ email: members.email, tier: members.tier, balance: this.#balance(email, this.now) })
      .from(members)
      .where(this.#is(email))
      .get();
  }

  /** Put it before the booking that spends the points. */
  covers({ email }: Member, points: number): Change {
    const balance = this.#balance(email, commitTime(this.groupId));
    return precondition(
      sql`EXISTS (SELECT 1 FROM ${members} WHERE ${this.#is(email)} AND ${balance} >= ${points})`,
    );
  }

  /** When the members were last imported. */
  async asOf(): Promise<string | null> {
    const where = this.own(feeds, eq(feeds.kind, "members"));
    const feed = await this.db
      .select({ asOf: max(feeds.asOf) })
      .from(feeds)
      .where(where)
      .get();
    return feed?.asOf ?? null;
  }

  /** An import can lower what was earned to less than what is spent, hence the floor. */
  #balance(email: string, at: string | SQL): SQL<number> {
    const isTheirs = this.own(bookings, eq(bookings.guestEmail, email));
    // Left to choose, SQLite walks all of the group's bookings.
    const spent = sql`(SELECT coalesce(sum(${reservations.points}), 0)
      FROM ${bookings} INDEXED BY bookings_by_email CROSS JOIN ${reservations}
      WHERE ${isTheirs} AND ${isLive(at)} AND ${isReservationsBooking})`;
    return sql<number>`max(${members.points} - ${spent}, 0)`;
  }

  #is(email: string): SQL | undefined {
    return this.own(members, eq(members.email, email));
  }
}
