import { integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";

/** At most one for each person. Using it or revoking it deletes it. */
export const invitations = sqliteTable(
  "invitations",
  {
    groupId: text("hotel_group_id").notNull(),
    personId: text("person_id").notNull(),
    invitationId: text("invitation_id").notNull(),
    secretHash: text("secret_hash").notNull(),
    /** Only the operator's invitation opens an account that is already in use. */
    byOperator: integer("by_operator", { mode: "boolean" }).notNull(),
    createdAt: text("created_at").notNull(),
    expiresAt: text("expires_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.groupId, table.personId] }),
    uniqueIndex("invitations_by_secret").on(table.groupId, table.secretHash),
  ],
);

export const passkeys = sqliteTable(
  "passkeys",
  {
    groupId: text("hotel_group_id").notNull(),
    passkeyId: text("passkey_id").notNull(),
    personId: text("person_id").notNull(),
    /** COSE, in base64url. */
    publicKey: text("public_key").notNull(),
    counter: integer("counter").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.groupId, table.passkeyId] }),
    uniqueIndex("passkeys_by_person").on(table.groupId, table.personId),
  ],
);

export const identityProviders = sqliteTable("identity_providers", {
  groupId: text("hotel_group_id").primaryKey(),
  issuer: text("issuer").notNull(),
  clientId: text("client_id").notNull(),
  clientSecret: text("client_secret").notNull(),
});

/** A person's account at a provider. It outlives the provider's removal, as the mark of an account in use. */
export const identities = sqliteTable(
  "identities",
  {
    groupId: text("hotel_group_id").notNull(),
    issuer: text("issuer").notNull(),
    subject: text("subject").notNull(),
    personId: text("person_id").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.groupId, table.issuer, table.subject] }),
    uniqueIndex("identities_by_person").on(table.groupId, table.personId, table.issuer),
  ],
);

/** Challenges that have signed someone in, kept until they would have expired anyway. */
export const spentChallenges = sqliteTable(
  "spent_challenges",
  {
    groupId: text("hotel_group_id").notNull(),
    challenge: text("challenge").notNull(),
    expiresAt: text("expires_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.challenge] })],
);

/** How many failed sign-ins the audit log has taken in the latest hour that had one. */
export const signInFailures = sqliteTable("sign_in_failures", {
  groupId: text("hotel_group_id").primaryKey(),
  hour: text("hour").notNull(),
  count: integer("count").notNull(),
});

/** A browser that is signed in to the console. It proves a person; their roles are read on every request. */
export const signIns = sqliteTable(
  "sign_ins",
  {
    groupId: text("hotel_group_id").notNull(),
    secretHash: text("secret_hash").notNull(),
    signInId: text("sign_in_id").notNull(),
    personId: text("person_id").notNull(),
    expiresAt: text("expires_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.secretHash] })],
);
