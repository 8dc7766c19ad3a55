import { sql } from "drizzle-orm";
import { index, integer, text } from "drizzle-orm/sqlite-core";
import { defineTable, ofGroup, ofHotel, ofStay } from "../../engine/store/table.ts";

/** A hotel's own Stripe account. */
export const paymentAccounts = defineTable(
  "payment_accounts",
  {
    ...ofHotel,
    /** JSON with `secret_key` and `webhook_secret`, sealed under the Worker's secret. */
    credentials: text("credentials").notNull(),
    /** null is Stripe's own. */
    baseUrl: text("base_url"),
    isLive: integer("is_live", { mode: "boolean" }).notNull(),
    connectedAt: text("connected_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.propertyId],
    backup: { secret: [table.credentials], sealed: [table.credentials] },
    erasure: { notPersonal: "The hotel's settings." },
  }),
);

/** One visit to Stripe's Checkout. Its id is the idempotency key of the session. */
export const checkouts = defineTable(
  "checkouts",
  {
    ...ofStay,
    checkoutId: text("checkout_id").notNull(),
    amountMinor: integer("amount_minor").notNull(),
    /** `returned` was paid when the booking could not take it. */
    status: text("status", { enum: ["open", "paid", "returned", "ended"] }).notNull(),
    expiresAt: text("expires_at").notNull(),
    /** These two are null until Stripe has made the session. */
    sessionId: text("session_id"),
    url: text("url"),
    paymentIntent: text("payment_intent"),
    /** Set once staff have been told of a payment that does not fit it, and of a dispute. */
    queriedAt: text("queried_at"),
    disputedAt: text("disputed_at"),
  },
  (table) => ({
    key: [table.groupId, table.checkoutId],
    indexes: [
      index("checkouts_by_booking").on(table.groupId, table.bookingId, table.propertyId),
      index("checkouts_open").on(table.groupId, table.propertyId).where(sql`status = 'open'`),
      index("checkouts_by_payment")
        .on(table.groupId, table.paymentIntent)
        .where(sql`payment_intent IS NOT NULL`),
    ],
    backup: "copied",
    erasure: { notPersonal: "Stripe's ids, amounts and times." },
  }),
);

/** Which payment a refund goes back to. Where it stands is on the request itself. */
export const cardRefunds = defineTable(
  "card_refunds",
  {
    ...ofGroup,
    requestId: text("request_id").notNull(),
    checkoutId: text("checkout_id").notNull(),
    amountMinor: integer("amount_minor").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.requestId],
    indexes: [index("card_refunds_by_checkout").on(table.groupId, table.checkoutId)],
    backup: "copied",
    erasure: { notPersonal: "Ids and amounts." },
  }),
);
