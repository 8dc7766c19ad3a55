import { and, eq, max, type SQL, sql } from "drizzle-orm";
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
    return this.database.db
      .select({ email: members.email, tier: members.tier, balance: this.#balance(email, this.now) })
      .from(members)
      .where(this.#is(email))
      .get();
  }

  /** Put it before the booking that spends the points. */
  covers({ email }: Member, points: number): Change {
    const balance = this.#balance(email, commitTime(this.database.groupId));
    return precondition(
      sql`EXISTS (SELECT 1 FROM ${members} WHERE ${this.#is(email)} AND ${balance} >= ${points})`,
    );
  }

  /** When the members were last imported. */
  async asOf(): Promise<string | null> {
    const { db, groupId } = this.database;
    const where = and(eq(feeds.groupId, groupId), eq(feeds.kind, "members"));
    const feed = await db
      .select({ asOf: max(feeds.asOf) })
      .from(feeds)
      .where(where)
      .get();
    return feed?.asOf ?? null;
  }

  /** An import can lower what was earned to less than what is spent, hence the floor. */
  #balance(email: string, at: string | SQL): SQL<number> {
    const isTheirs = and(eq(bookings.groupId, this.database.groupId), eq(bookings.guestEmail, email));
    // Left to choose, SQLite walks all of the group's bookings.
    const spent = sql`(SELECT coalesce(sum(${reservations.points}), 0)
      FROM ${bookings} INDEXED BY bookings_by_email CROSS JOIN ${reservations}
      WHERE ${isTheirs} AND ${isLive(at)} AND ${isReservationsBooking})`;
    return sql<number>`max(${members.points} - ${spent}, 0)`;
  }

  #is(email: string): SQL | undefined {
    return and(eq(members.groupId, this.database.groupId), eq(members.email, email));
  }
}
