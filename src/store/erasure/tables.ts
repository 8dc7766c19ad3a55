// Every table is in one of these two lists. A test over the schema fails for one that is not.
import { sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import {
  type GuestTable,
  isPerson,
  isPersonUnlessStaff,
  ofStays,
  type Table,
} from "../../engine/store/erasure.ts";
import { credentials, grants, guestLinks, people } from "../../features/access/schema.ts";
import { identities, invitations, passkeys, signIns } from "../../features/access/sign-in/schema.ts";
import { bookings, travelers } from "../../features/bookings/schema.ts";
import { ERASED } from "../../features/erasure/mentions.ts";
import { bankLines, invoices, postings } from "../../features/finance/schema.ts";
import { requests } from "../../features/requests/schema.ts";
import { members } from "../../features/reservations/import-kinds/members.ts";

const STAY = ["property_id", "booking_id"];

export const GUEST_TABLES: readonly GuestTable[] = [
  {
    table: bookings,
    rows: (guest) => ofStays(bookings, guest),
    erases: {
      guest_name: ERASED,
      guest_email: null,
      phone: null,
      reference: null,
      notes: null,
      search_terms: "[]",
      cleared_text: null,
    },
    stamps: ["erased_at"],
    revision: bookings.revision,
    freeText: { key: [bookings.bookingId, bookings.propertyId], columns: [bookings.notes] },
    keeps: [...STAY, "check_in", "check_out", "room_type", "room", "status", "hold_expires_at"],
  },
  {
    table: requests,
    rows: (guest) => sql`${ofStays(requests, guest)}
      OR (${isPerson(requests.askedBy, guest)} AND ${requests.askedRole} = 'guest')`,
    erases: { details: ERASED, note: null },
    freeText: { key: [requests.requestId], columns: [requests.details, requests.note, requests.reference] },
    keeps: [
      ...[...STAY, "request_id", "kind", "currency", "status", "reference", "expires_at"],
      ...["asked_by", "asked_role", "asked_at", "agreed_by", "granted_by", "granted_at", "granted_on"],
      ...["closed_by", "closed_at", "subject", "fix"],
    ],
  },
  {
    table: travelers,
    rows: (guest) => sql`${ofStays(travelers, guest)} OR ${travelers.email} = ${guest.email}`,
    erases: { name: ERASED, email: null },
    freeText: {
      key: [travelers.bookingId, travelers.propertyId, travelers.position],
      columns: [travelers.name],
    },
    keeps: [...STAY, "seat"],
  },
  { table: members, rows: (guest) => sql`${members.email} = ${guest.email}`, erases: "rows" },
  {
    table: people,
    rows: (guest) => isPersonUnlessStaff(people.personId, guest),
    erases: { email: null, name: null },
    stamps: ["disabled_at"],
    keeps: ["person_id", "subject", "created_at"],
  },
  {
    table: grants,
    rows: (guest) => sql`${isPerson(grants.personId, guest)} AND ${grants.role} = 'guest'`,
    erases: "rows",
  },
  {
    table: credentials,
    rows: (guest) => sql`${isPersonUnlessStaff(credentials.personId, guest)}
      OR (${isPerson(credentials.personId, guest)} AND ${credentials.role} = 'guest')
      OR ${ofStays({ bookingId: credentials.stayBookingId, propertyId: credentials.stayPropertyId }, guest)}`,
    erases: { label: null },
    stamps: ["revoked_at"],
    freeText: { key: [credentials.credentialId], columns: [credentials.label] },
    keeps: [
      ...["credential_id", "kind", "secret_hash", "person_id", "role", "properties", "toolsets"],
      ...["stay_property_id", "stay_booking_id", "created_at", "expires_at", "last_used_at"],
    ],
  },
  {
    table: guestLinks,
    rows: (guest) => ofStays(guestLinks, guest),
    erases: {},
    stamps: ["ended_at"],
    keeps: [...STAY, "link_id", "secret_hash", "person_id", "created_at", "expires_at"],
  },
  {
    table: postings,
    rows: (guest) => ofStays(postings, guest),
    // The reference only loses the guest's name: without its check number, the charge would seem unposted.
    erases: { description: ERASED },
    freeText: {
      key: [postings.propertyId, postings.date, postings.postingId],
      columns: [postings.description, postings.reference],
    },
    keeps: [...STAY, "date", "posting_id", "type", "code", "room", "outlet", "check_number", "reference"],
  },
  {
    table: bankLines,
    rows: () => sql`FALSE`,
    erases: {},
    freeText: {
      key: [bankLines.propertyId, bankLines.date, bankLines.lineId],
      columns: [bankLines.description, bankLines.reference],
    },
    keeps: ["property_id", "date", "line_id", "description", "reference"],
  },
  {
    table: invoices,
    rows: () => sql`FALSE`,
    erases: {},
    freeText: {
      key: [invoices.propertyId, invoices.date, invoices.supplier, invoices.invoiceNumber, invoices.copy],
      columns: [invoices.description],
    },
    keeps: ["property_id", "date", "supplier", "invoice_number", "due_date", "description"],
  },
  ...[identities, invitations, passkeys, signIns].map(wayToSignIn),
];

/** Each with the reason why erasure leaves it alone. */
export const OTHER_TABLES: Readonly<Record<string, string>> = {
  activities: "What a hotel offers to everyone.",
  audit_blocks: "Where in the audit log its ids and keyed hashes are.",
  audit_days: "Where in the audit log each day is.",
  audit_log: "Ids, amounts, fixed phrases and keyed hashes, never a caller's text.",
  audit_progress: "Positions in the audit log.",
  backup_changes: "The ids of rows that changed while a backup was being read.",
  backup_runs: "The id of a backup.",
  booking_terms: "A trigger keeps it equal to bookings.search_terms, which is erased.",
  chain_checks: "A position in the audit log.",
  checkpoint_urls: "The group's settings.",
  checkpoints: "Signed positions in the audit log.",
  feeds: "When each kind was last imported.",
  hotel_groups: "The group's settings. A demo's guest is synthetic.",
  identity_providers: "The group's settings.",
  properties: "The hotels' settings.",
  restores: "The id of a backup.",
  retries: "Keyed hashes and ids.",
  sign_in_failures: "A count.",
  spent_challenges: "Random values.",
  allotments: "What a hotel offers to everyone.",
  coupons: "What a hotel offers to everyone.",
  journeys: "What a hotel offers to everyone.",
  weather: "Forecasts.",
  reservations: "Ids, dates and amounts.",
  payments: "Amounts, and the references of the hotel's own terminal.",
  room_stats: "A day's totals.",
  pos_payments: "Check numbers, rooms and amounts.",
  settlements: "The card processor's ids and amounts.",
  ad_spend: "What a hotel spends on advertising.",
  budgets: "What a hotel spends on advertising.",
  accounts: "The group's chart of accounts.",
  alerts: "When each alert was last raised.",
  webhooks: "The group's settings.",
};

/** A guest has these only if they once were staff. */
function wayToSignIn(table: Table & { readonly personId: SQLiteColumn }): GuestTable {
  return { table, rows: (guest) => isPersonUnlessStaff(table.personId, guest), erases: "rows" };
}
