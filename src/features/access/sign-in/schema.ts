import { integer, type SQLiteColumn, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { type ErasureRule, isPersonUnlessStaff } from "../../../engine/store/erasure.ts";
import { defineTable, ofGroup } from "../../../engine/store/table.ts";
import type { Role } from "../../../kernel/roles.ts";

/** At most one for each person. Using it or revoking it deletes it. */
export const invitations = defineTable(
  "invitations",
  {
    ...ofGroup,
    personId: text("person_id").notNull(),
    invitationId: text("invitation_id").notNull(),
    secretHash: text("secret_hash").notNull(),
    /** Whether it opens an account that is already in use: the operator's does, and a recovery link. */
    byOperator: integer("by_operator", { mode: "boolean" }).notNull(),
    /** A company account's address that an admin has allowed beside the person's own. */
    accountEmail: text("account_email"),
    createdAt: text("created_at").notNull(),
    expiresAt: text("expires_at").notNull(),
    /** The grant that accepting gives. Without a role, the person comes in with those they hold. */
    role: text("role").$type<Role>(),
    properties: text("properties", { mode: "json" }).$type<readonly string[]>(),
  },
  (table) => ({
    key: [table.groupId, table.personId],
    indexes: [uniqueIndex("invitations_by_secret").on(table.groupId, table.secretHash)],
    listsHotels: table.properties,
    backup: { leftOut: "Deleting an invitation is how it is revoked." },
    erasure: wayToSignIn(table.personId),
  }),
);

export const passkeys = defineTable(
  "passkeys",
  {
    ...ofGroup,
    passkeyId: text("passkey_id").notNull(),
    personId: text("person_id").notNull(),
    /** COSE, in base64url. */
    publicKey: text("public_key").notNull(),
    counter: integer("counter").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.passkeyId],
    indexes: [uniqueIndex("passkeys_by_person").on(table.groupId, table.personId)],
    backup: { leftOut: "One that was removed after the backup must not work again." },
    erasure: wayToSignIn(table.personId),
  }),
);

export const identityProviders = defineTable(
  "identity_providers",
  {
    groupId: text("hotel_group_id").primaryKey(),
    issuer: text("issuer").notNull(),
    clientId: text("client_id").notNull(),
    clientSecret: text("client_secret").notNull(),
  },
  (table) => ({
    backup: { secret: [table.clientSecret] },
    erasure: { notPersonal: "The group's settings." },
  }),
);

/** A provider that an admin has entered and not turned on. Nobody signs in through it. */
export const providerDrafts = defineTable(
  "provider_drafts",
  {
    groupId: text("hotel_group_id").primaryKey(),
    draftId: text("draft_id").notNull(),
    issuer: text("issuer").notNull(),
    clientId: text("client_id").notNull(),
    clientSecret: text("client_secret").notNull(),
    /** What the provider gave when it was tried; null until then. */
    trial: text("trial", { enum: ["verified_email", "no_verified_email"] }),
  },
  () => ({
    backup: { leftOut: "It has to be tried on the server that will use it." },
    erasure: { notPersonal: "The group's settings." },
  }),
);

/** A person's account at a provider. It outlives the provider's removal, as the mark of an account in use. */
export const identities = defineTable(
  "identities",
  {
    ...ofGroup,
    issuer: text("issuer").notNull(),
    subject: text("subject").notNull(),
    personId: text("person_id").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.issuer, table.subject],
    indexes: [uniqueIndex("identities_by_person").on(table.groupId, table.personId, table.issuer)],
    backup: "copied",
    erasure: wayToSignIn(table.personId),
  }),
);

/** Challenges that have signed someone in, kept until they would have expired anyway. */
export const spentChallenges = defineTable(
  "spent_challenges",
  {
    ...ofGroup,
    challenge: text("challenge").notNull(),
    expiresAt: text("expires_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.challenge],
    backup: { leftOut: "They guard passkeys, which are left out." },
    erasure: { notPersonal: "Random values." },
    shortLived: { name: "passkey challenges", until: table.expiresAt },
  }),
);

/** How many failed sign-ins the audit log has taken in the latest hour that had one. */
export const signInFailures = defineTable(
  "sign_in_failures",
  {
    groupId: text("hotel_group_id").primaryKey(),
    hour: text("hour").notNull(),
    count: integer("count").notNull(),
  },
  () => ({
    backup: { leftOut: "A count that lasts an hour." },
    erasure: { notPersonal: "A count." },
  }),
);

/** A browser that is signed in to the console. It proves a person; their roles are read on every request. */
export const signIns = defineTable(
  "sign_ins",
  {
    ...ofGroup,
    secretHash: text("secret_hash").notNull(),
    signInId: text("sign_in_id").notNull(),
    personId: text("person_id").notNull(),
    expiresAt: text("expires_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.secretHash],
    backup: { leftOut: "A restore signs everyone out." },
    erasure: wayToSignIn(table.personId),
    shortLived: { name: "sign-ins", until: table.expiresAt },
  }),
);

/** A guest has these only if they once were staff. */
function wayToSignIn(personId: SQLiteColumn): ErasureRule {
  return { rows: (guest) => isPersonUnlessStaff(personId, guest), erases: "rows" };
}
