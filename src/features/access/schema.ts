import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { CredentialRole, Role } from "../../kernel/roles.ts";

export const people = sqliteTable(
  "people",
  {
    groupId: text("hotel_group_id").notNull(),
    personId: text("person_id").notNull(),
    email: text("email"),
    name: text("name"),
    subject: text("subject").notNull(),
    createdAt: text("created_at").notNull(),
    disabledAt: text("disabled_at"),
  },
  (table) => [
    primaryKey({ columns: [table.groupId, table.personId] }),
    uniqueIndex("people_by_email").on(table.groupId, table.email),
    uniqueIndex("people_by_subject").on(table.groupId, table.subject),
  ],
);

export const grants = sqliteTable(
  "grants",
  {
    groupId: text("hotel_group_id").notNull(),
    personId: text("person_id").notNull(),
    role: text("role").$type<Role>().notNull(),
    /** null is every hotel. */
    properties: text("properties", { mode: "json" }).$type<readonly string[]>(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.personId, table.role] })],
);

/** A credential narrows its person's grant and never widens it. */
export const credentials = sqliteTable(
  "credentials",
  {
    groupId: text("hotel_group_id").notNull(),
    credentialId: text("credential_id").notNull(),
    kind: text("kind").$type<"key" | "oauth">().notNull(),
    secretHash: text("secret_hash"),
    personId: text("person_id").notNull(),
    role: text("role").$type<CredentialRole>().notNull(),
    properties: text("properties", { mode: "json" }).$type<readonly string[]>(),
    toolsets: text("toolsets", { mode: "json" }).$type<readonly string[]>().notNull(),
    readOnly: integer("read_only", { mode: "boolean" }).notNull(),
    callsPerMinute: integer("calls_per_minute"),
    /** Set for a guest of one stay. */
    stayPropertyId: text("stay_property_id"),
    stayBookingId: text("stay_booking_id"),
    label: text("label"),
    createdAt: text("created_at").notNull(),
    expiresAt: text("expires_at"),
    revokedAt: text("revoked_at"),
    lastUsedAt: text("last_used_at"),
  },
  (table) => [
    primaryKey({ columns: [table.groupId, table.credentialId] }),
    // The one index without the group in front: a secret is how a caller's group is learnt.
    uniqueIndex("credentials_by_secret").on(table.secretHash).where(sql`secret_hash IS NOT NULL`),
    index("credentials_by_person").on(table.groupId, table.personId),
  ],
);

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
