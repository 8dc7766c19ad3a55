import { and, count, eq, type SQL, sql } from "drizzle-orm";
import { commitTime } from "../../../engine/ledger/store.ts";
import type { Change } from "../../../engine/store/database.ts";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { precondition } from "../../../engine/store/sql.ts";
import { isLive } from "../../bookings/index.ts";
import { bookings } from "../../bookings/schema.ts";
import type { Property } from "../../hotels/index.ts";
import { coupons, reservations } from "../schema.ts";
import { isReservationsBooking } from "./sales.ts";

export type Coupon = typeof coupons.$inferSelect & {
  /** The live bookings that carry it. */
  readonly uses: number;
};

export class Coupons extends ScopedStore {
  /** Takes a hotel and not an id: only the caller's own store hands one out. */
  async find({ propertyId }: Property, code: string): Promise<Coupon | undefined> {
    const row = await this.db
      .select({ coupon: coupons, uses: this.#uses(propertyId, code, this.now) })
      .from(coupons)
      .where(this.#is(propertyId, code))
      .get();
    return row && { ...row.coupon, uses: row.uses };
  }

  /** Put it before the change that uses the coupon. */
  hasUseLeft({ propertyId, code }: Coupon): Change {
    const uses = this.#uses(propertyId, code, commitTime(this.groupId));
    const isLeft = sql`(${coupons.maxUses} IS NULL OR ${uses} < ${coupons.maxUses})`;
    return precondition(
      sql`EXISTS (SELECT 1 FROM ${coupons} WHERE ${this.#is(propertyId, code)} AND ${isLeft})`,
    );
  }

  #uses(propertyId: string, code: string, at: string | SQL): SQL<number> {
    const carriesIt = this.own(
      reservations,
      eq(reservations.propertyId, propertyId),
      eq(reservations.couponCode, code),
    );
    const uses = this.db
      .select({ uses: count() })
      .from(reservations)
      .crossJoin(bookings)
      .where(and(carriesIt, isReservationsBooking, isLive(at)));
    return sql<number>`${uses}`;
  }

  #is(propertyId: string, code: string): SQL | undefined {
    return this.own(coupons, eq(coupons.propertyId, propertyId), eq(coupons.code, code));
  }
}
