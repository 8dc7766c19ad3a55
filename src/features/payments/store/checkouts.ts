import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import { queueEffect } from "../../../engine/outbox/store.ts";
import type { Change } from "../../../engine/store/database.ts";
import { GroupStore } from "../../../engine/store/scope.ts";
import { ONE_ROW_CHANGED, write } from "../../../engine/store/sql.ts";
import type { BookingRef } from "../../../kernel/caller.ts";
import { RECHECK_PAYMENT } from "../../reservations/index.ts";
import { OPEN_SESSION } from "../names.ts";
import { checkouts } from "../schema.ts";

export type Checkout = typeof checkouts.$inferSelect;

export class Checkouts extends GroupStore {
  find(checkoutId: string): Promise<Checkout | undefined> {
    return this.db.select().from(checkouts).where(this.#is(checkoutId)).get();
  }

  on({ propertyId, bookingId }: BookingRef): Promise<Checkout[]> {
    return this.#through(
      "checkouts_by_booking",
      eq(checkouts.bookingId, bookingId),
      eq(checkouts.propertyId, propertyId),
    );
  }

  openAt(propertyId: string): Promise<Checkout[]> {
    return this.#through("checkouts_open", sql`status = 'open'`, eq(checkouts.propertyId, propertyId));
  }

  async paidWith(paymentIntent: string): Promise<Checkout | undefined> {
    return (
      await this.#through(
        "checkouts_by_payment",
        isNotNull(checkouts.paymentIntent),
        eq(checkouts.paymentIntent, paymentIntent),
      )
    )[0];
  }

  add(
    checkout: Pick<Checkout, "checkoutId" | "propertyId" | "bookingId" | "amountMinor" | "expiresAt">,
  ): Change[] {
    const { checkoutId, propertyId } = checkout;
    return [
      write(this.db.insert(checkouts).values({ ...checkout, groupId: this.groupId, status: "open" })),
      queueEffect(this.database, OPEN_SESSION, { checkoutId }, { lane: propertyId }),
    ];
  }

  /** Goes through only in the status that was read, so that a payment counts once. */
  change({ checkoutId, status }: Checkout, fields: Partial<Checkout>): Change[] {
    return [
      write(
        this.db
          .update(checkouts)
          .set(fields)
          .where(and(this.#is(checkoutId), eq(checkouts.status, status))),
      ),
      ONE_ROW_CHANGED,
    ];
  }

  queueRecheck({ propertyId, bookingId }: BookingRef): Change {
    return queueEffect(this.database, RECHECK_PAYMENT, { propertyId, bookingId }, { lane: propertyId });
  }

  #is(checkoutId: string): SQL {
    return this.own(checkouts, eq(checkouts.checkoutId, checkoutId));
  }

  /** Left to itself, SQLite reads all of the group's. */
  #through(index: string, ...conditions: SQL[]): Promise<Checkout[]> {
    const ids = sql`SELECT checkout_id FROM ${checkouts} INDEXED BY ${sql.raw(index)} WHERE ${this.own(checkouts, ...conditions)}`;
    return this.db
      .select()
      .from(checkouts)
      .where(this.own(checkouts, sql`${checkouts.checkoutId} IN (${ids})`));
  }
}
