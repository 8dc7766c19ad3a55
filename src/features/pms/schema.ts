import { index, integer, text } from "drizzle-orm/sqlite-core";
import type { PmsHotel } from "../../connectors/pms/pms.ts";
import { defineTable, ofGroup, ofHotel, ofStay } from "../../engine/store/table.ts";

export const pmsConnections = defineTable(
  "pms_connections",
  {
    ...ofHotel,
    /** New with each connecting, so that work begun under earlier credentials cannot land. */
    connectionId: text("connection_id").notNull(),
    system: text("system").notNull(),
    hotelCode: text("hotel_code").notNull(),
    baseUrl: text("base_url").notNull(),
    tokenUrl: text("token_url"),
    /** JSON, sealed under the Worker's secret. */
    credentials: text("credentials").notNull(),
    settings: text("settings", { mode: "json" }).$type<Readonly<Record<string, string>>>().notNull(),
    isPosting: integer("is_posting", { mode: "boolean" }).notNull(),
    /** The hotel as the PMS described it. */
    pmsHotel: text("pms_hotel", { mode: "json" }).$type<PmsHotel>().notNull(),
    /** When a whole pass was last asked for, by connecting or by hand. */
    syncAskedAt: text("sync_asked_at").notNull(),
    /** Set once the PMS has refused the credentials. Nothing is polled until it is connected again. */
    revokedAt: text("revoked_at"),
  },
  (table) => ({
    key: [table.groupId, table.propertyId],
    backup: { secret: [table.credentials], sealed: [table.credentials] },
    erasure: { notPersonal: "The hotel's settings." },
  }),
);

/** Which record of the PMS a booking is a copy of, and of which moment. */
export const pmsStays = defineTable(
  "pms_stays",
  {
    ...ofStay,
    sourceId: text("source_id").notNull(),
    modifiedAt: text("modified_at").notNull(),
  },
  (table) => ({
    key: [table.groupId, table.propertyId, table.bookingId],
    indexes: [index("pms_stays_by_source").on(table.groupId, table.propertyId, table.sourceId)],
    backup: "copied",
    erasure: { notPersonal: "Ids and times." },
  }),
);

/** What posting one request needs to remember. Where it stands is on the request itself. */
export const pmsPostings = defineTable(
  "pms_postings",
  {
    ...ofGroup,
    requestId: text("request_id").notNull(),
    attempt: text("attempt").notNull(),
    /** The booking as whoever granted it, or sent it again, saw it. */
    seenStatus: text("seen_status"),
    seenTotalMinor: integer("seen_total_minor"),
    /** The `sourceId` of the stay whose folio may have it. null while it is certainly on none. */
    sentTo: text("sent_to"),
    /** Until then a posting with no reply may still land, so its absence proves nothing. */
    settlesAt: text("settles_at"),
  },
  (table) => ({
    key: [table.groupId, table.requestId],
    backup: "copied",
    erasure: { notPersonal: "Ids, amounts and times." },
  }),
);
