import { index, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";

/**
 * A guest's proof of one stay. Two triggers go with it: a booking's changed email ends its links, and a
 * link that ends revokes its guest's connections.
 */
export const guestLinks = sqliteTable(
  "guest_links",
  {
    groupId: text("hotel_group_id").notNull(),
    linkId: text("link_id").notNull(),
    secretHash: text("secret_hash").notNull(),
    propertyId: text("property_id").notNull(),
    bookingId: text("booking_id").notNull(),
    /** Who the link's holder becomes. The person is added when the link is first used. */
    personId: text("person_id").notNull(),
    createdAt: text("created_at").notNull(),
    expiresAt: text("expires_at").notNull(),
    endedAt: text("ended_at"),
  },
  (table) => [
    primaryKey({ columns: [table.groupId, table.linkId] }),
    // No group in front: the code is how a guest's group is learnt.
    uniqueIndex("guest_links_by_secret").on(table.secretHash),
    index("guest_links_by_stay").on(table.groupId, table.bookingId, table.propertyId),
  ],
);
