import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { queueEffect } from "../../../engine/outbox/store.ts";
import type { Change } from "../../../engine/store/database.ts";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { write } from "../../../engine/store/sql.ts";
import type { BookingRef } from "../../../kernel/caller.ts";
import { type HotelRequest, seekRequests, statusesIn } from "../../requests/index.ts";
import { requests } from "../../requests/schema.ts";
import { SEND_REFUND } from "../names.ts";
import { cardRefunds, checkouts } from "../schema.ts";
import { type Checkout, Checkouts } from "./checkouts.ts";

export class CardRefunds extends ScopedStore {
  /** The payment that a refund goes back to. */
  async checkoutOf({ requestId }: Pick<HotelRequest, "requestId">): Promise<Checkout | undefined> {
    const row = await this.db
      .select({ checkout: checkouts })
      .from(cardRefunds)
      .crossJoin(checkouts)
      .where(and(this.#of(requestId), this.own(checkouts, eq(checkouts.checkoutId, cardRefunds.checkoutId))))
      .get();
    return row?.checkout;
  }

  async hasDisputeOn(booking: BookingRef): Promise<boolean> {
    return (await new Checkouts(this.database).on(booking)).some(({ disputedAt }) => disputedAt !== null);
  }

  /** Those that Stripe has taken and not yet confirmed. */
  pendingAt(propertyId: string): Promise<HotelRequest[]> {
    const isGranted = seekRequests(this.groupId, inArray(requests.status, statusesIn("granted")));
    const isOurs = sql`EXISTS (SELECT 1 FROM ${cardRefunds} WHERE ${this.own(cardRefunds, eq(cardRefunds.requestId, requests.requestId))})`;
    return this.db
      .select()
      .from(requests)
      .where(
        this.own(
          requests,
          isGranted,
          sql`+${requests.propertyId} = ${propertyId}`,
          eq(requests.posting, "sent"),
          isOurs,
        ),
      );
  }

  /** Does nothing unless one payment by card on the booking has this much left. Staff then pay it back. */
  queue(request: HotelRequest): Change[] {
    const { propertyId, bookingId, amountMinor } = request;
    const refunded = sql`(SELECT coalesce(sum(earlier.amount_minor), 0) FROM ${cardRefunds} AS earlier INDEXED BY card_refunds_by_checkout
      WHERE earlier.hotel_group_id = ${this.groupId} AND earlier.checkout_id = ${checkouts.checkoutId})`;
    const covers = this.own(
      checkouts,
      sql`${checkouts.bookingId} = ${bookingId}`,
      eq(checkouts.propertyId, propertyId),
      eq(checkouts.status, "paid"),
      sql`${checkouts.amountMinor} - ${refunded} >= ${amountMinor}`,
    );
    return this.queueTo(
      request,
      sql`(SELECT ${checkouts.checkoutId} FROM ${checkouts} INDEXED BY checkouts_by_booking WHERE ${covers} LIMIT 1)`,
    );
  }

  queueTo({ requestId, propertyId, amountMinor }: HotelRequest, checkoutId: string | SQL): Change[] {
    const when = sql`EXISTS (SELECT 1 FROM ${cardRefunds} WHERE ${this.#of(requestId)})`;
    return [
      write(sql`INSERT INTO ${cardRefunds} (hotel_group_id, request_id, checkout_id, amount_minor)
        SELECT ${this.groupId}, ${requestId}, id, ${amountMinor} FROM (SELECT ${checkoutId} AS id) WHERE id IS NOT NULL`),
      write(
        this.db
          .update(requests)
          .set({ posting: "queued" })
          .where(this.own(requests, eq(requests.requestId, requestId), when)),
      ),
      queueEffect(this.database, SEND_REFUND, { requestId }, { lane: propertyId, when }),
    ];
  }

  #of(requestId: string): SQL {
    return this.own(cardRefunds, eq(cardRefunds.requestId, requestId));
  }
}
