import { sql } from "drizzle-orm";
import { index, integer, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { isPerson, isPersonUnlessStaff, ofStays } from "../../engine/store/erasure.ts";
import { defineTable, ofGroup } from "../../engine/store/table.ts";
import type { CredentialRole, Role } from "../../kernel/roles.ts";

export const people = defineTable(
  "people",
  {
    ...ofGroup,
    personId: text("person_id").notNull(),
    email: text("email"),
    name: text("name"),
    subject: text("subject").notNull(),
    createdAt: text("created_at").notNull(),
    disabledAt: text("disabled_at"),
  },
  (table) => ({
    key: [table.groupId, table.personId],
    indexes: [
      uniqueIndex("people_by_email").on(table.groupId, table.email),
      uniqueIndex("people_by_subject").on(table.groupId, table.subject),
    ],
    backup: "copied",
    erasure: {
      rows: (guest) => isPersonUnlessStaff(table.personId, guest),
      erases: { email: null, name: null },
      stamps: ["disabled_at"],
      keeps: ["person_id", "subject", "created_at"],
    },
  }),
);

export const grants = defineTable(
  "grants",
  {
    ...ofGroup,
    personId: text("person_id").notNull(),
    role: text("role").$type<Role>().notNull(),
    /** null is every hotel. */
    properties: text("properties", { mode: "json" }).$type<readonly string[]>(),
  },
  (table) => ({
    key: [table.groupId, table.personId, table.role],
    listsHotels: table.properties,
    backup: "copied",
    erasure: {
      rows: (guest) => sql`${isPerson(table.personId, guest)} AND ${table.role} = 'guest'`,
      erases: "rows",
    },
  }),
);

/** A credential narrows its person's grant and never widens it. */
export const credentials = defineTable(
  "credentials",
  {
    ...ofGroup,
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
    /** The key that a rotation put in this one's place. */
    successorId: text("successor_id"),
  },
  (table) => ({
    key: [table.groupId, table.credentialId],
    indexes: [
      // The one index without the group in front: a secret is how a caller's group is learnt.
      uniqueIndex("credentials_by_secret").on(table.secretHash).where(sql`secret_hash IS NOT NULL`),
      index("credentials_by_person").on(table.groupId, table.personId),
    ],
    // No grant bounds an import key, so it would reach a later hotel with the same id.
    listsHotels: sql`CASE WHEN ${table.role} = 'importer' AND ${table.revokedAt} IS NULL THEN ${table.properties} END`,
    backup: { secret: [table.secretHash], revokedBy: table.revokedAt },
    erasure: {
      rows: (guest) => sql`${isPersonUnlessStaff(table.personId, guest)}
      OR (${isPerson(table.personId, guest)} AND ${table.role} = 'guest')
      OR ${ofStays({ bookingId: table.stayBookingId, propertyId: table.stayPropertyId }, guest)}`,
      erases: { label: null },
      stamps: ["revoked_at"],
      freeText: { key: [table.credentialId], columns: [table.label] },
      keeps: [
        ...["credential_id", "kind", "secret_hash", "person_id", "role", "properties", "toolsets"],
        ...[
          "stay_property_id",
          "stay_booking_id",
          "created_at",
          "expires_at",
          "last_used_at",
          "successor_id",
        ],
      ],
    },
  }),
);

/**
 * A guest's proof of one stay. Two triggers go with it: a booking's changed email ends its links, and a
 * link that ends revokes its guest's connections.
 */
export const guestLinks = defineTable(
  "guest_links",
  {
    ...ofGroup,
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
  (table) => ({
    key: [table.groupId, table.linkId],
    indexes: [
      // No group in front: the code is how a guest's group is learnt.
      uniqueIndex("guest_links_by_secret").on(table.secretHash),
      index("guest_links_by_stay").on(table.groupId, table.bookingId, table.propertyId),
    ],
    backup: { secret: [table.secretHash], revokedBy: table.endedAt },
    erasure: {
      rows: (guest) => ofStays(table, guest),
      erases: {},
      stamps: ["ended_at"],
      keeps: ["property_id", "booking_id", "link_id", "secret_hash", "person_id", "created_at", "expires_at"],
    },
  }),
);
