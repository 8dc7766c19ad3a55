import { sql } from "drizzle-orm";
import { integer, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { defineTable, ofGroup, ofHotel } from "../../engine/store/table.ts";

/** In place of a hotel's id. A null could be neither unique nor looked up in one list with the ids. */
export const EVERY_HOTEL = "";
/** In place of a topic, on the row that counts every search once. */
export const ANY_TOPIC = "*";

const ofVersion = {
  ...ofGroup,
  policyId: text("policy_id").notNull(),
  version: integer("version").notNull(),
};

/** Every version of an uploaded document. Only the current one is searched. */
export const policyVersions = defineTable(
  "policy_versions",
  {
    ...ofVersion,
    propertyId: ofHotel.propertyId,
    name: text("name").notNull(),
    audience: text("audience", { enum: ["guest", "staff"] }).notNull(),
    language: text("language"),
    effectiveFrom: text("effective_from"),
    effectiveTo: text("effective_to"),
    passages: integer("passages").notNull(),
    /** Of its text. */
    bytes: integer("bytes").notNull(),
    addedAt: text("added_at").notNull(),
    isCurrent: integer("is_current", { mode: "boolean" }).notNull(),
  },
  (table) => ({
    key: [table.groupId, table.policyId, table.version],
    indexes: [
      uniqueIndex("policy_versions_current")
        .on(table.groupId, table.propertyId, table.name)
        .where(sql`is_current = 1`),
    ],
    backup: "copied",
    erasure: { notPersonal: "The names and dates of the hotel's own documents." },
  }),
);

/** A version's Markdown in parts, since a row of D1 holds 2 MB and a backup reads many rows at once. */
export const policyTexts = defineTable(
  "policy_texts",
  { ...ofVersion, part: integer("part").notNull(), text: text("text").notNull() },
  (table) => ({
    key: [table.groupId, table.policyId, table.version, table.part],
    backup: "copied",
    erasure: { notPersonal: "The hotel's own documents." },
  }),
);

/** How many searches there were on a UTC day, and how many of them were not confident. */
export const policySearches = defineTable(
  "policy_searches",
  {
    ...ofHotel,
    day: text("day").notNull(),
    topic: text("topic").notNull(),
    searches: integer("searches").notNull(),
    notConfident: integer("not_confident").notNull(),
    expiresAt: text("expires_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.day, table.propertyId, table.topic],
    backup: "copied",
    erasure: { notPersonal: "Counts under the vocabulary's names, never a caller's words." },
    shortLived: { name: "policy search counts", until: table.expiresAt },
  }),
);
