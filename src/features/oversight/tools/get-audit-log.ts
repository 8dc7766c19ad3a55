import { z } from "zod";
import { AUDIT_STATUSES, type AuditRecord } from "../../../engine/audit/record.ts";
import { defineRead, type ToolContext } from "../../../engine/tools/define.ts";
import { pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import {
  flag,
  integer,
  list,
  markedText,
  money,
  nullable,
  record,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { isDate } from "../../../kernel/dates.ts";
import { bookingIdField } from "../../../kernel/fields.ts";
import { invalid, notFound } from "../../../kernel/refusal.ts";
import type { Person } from "../../access/index.ts";
import { findHotel, propertyArgument } from "../../hotels/index.ts";
import { amountOf, detailsOf, statusAt } from "../../requests/index.ts";
import { checkOnward } from "../chain-checks.ts";
import { AuditLog } from "../store/audit-log.ts";
import { chainFields, chainValues, MAX_VERIFIED_PER_CALL } from "./chain-view.ts";
import { listUnder, recordedBookingId } from "./log-filters.ts";
import { auditor } from "./report-view.ts";

const SUBJECT = /^[0-9a-f]{64}$/;

/** By role, for a subject that is none of the group's people. */
const NOT_A_PERSON: Readonly<Record<string, string>> = {
  operator: "The operator",
  system: "The system",
  anonymous: "Someone not signed in",
  guest: "A public visitor",
};

const recordFields = {
  v: auditor(integer),
  seq: auditor(integer),
  at: auditor(text),
  hotel_group_id: auditor(text),
  role: auditor(text),
  subject: auditor(text),
  person: auditor(text, "Who the subject is today. Not part of the hashed record."),
  credential: auditor(nullable(text)),
  tool: auditor(text),
  args_sha256: auditor(text),
  status: auditor(text),
  code: auditor(nullable(text)),
  detail: auditor(text),
  property: auditor(nullable(text)),
  booking: auditor(nullable(text)),
  bookings: auditor(nullable(list(text))),
  request: auditor(nullable(text)),
  amount: auditor(nullable(text)),
  currency: auditor(nullable(text)),
  target: auditor(nullable(text)),
  count: auditor(nullable(integer)),
  removals: auditor(nullable(integer)),
  outside_check: auditor(nullable(text)),
  prev_hash: auditor(text),
  hash: auditor(text),
};

const creditFields = {
  request_id: auditor(text),
  amount: auditor(money),
  status: auditor(text),
  reason: auditor(markedText),
};

/** A record leaves out what it has no value for, and the view shows that as null. */
const BLANK = Object.fromEntries(Object.keys(recordFields).map((name) => [name, null])) as Record<
  keyof typeof recordFields,
  null
>;

function valuesOf(entry: AuditRecord, person: Person | undefined): ValuesOf<typeof recordFields> {
  return {
    ...BLANK,
    ...entry,
    person: person ? nameOf(person, entry.role) : (NOT_A_PERSON[entry.role] ?? "Unknown"),
  };
}

/** An auditor checks staff, and has no right to guests' data. The record names the booking. */
function nameOf({ name, email }: Person, role: string): string {
  if (role === "guest" || email === null) return "A guest";
  return name === null ? email : `${name} (${email})`;
}

const instant = z.iso.datetime({ offset: true });

const momentField = z
  .string()
  .max(40)
  .refine(
    (value) => isDate(value) || instant.safeParse(value).success,
    "write a date such as 2026-03-14, or an instant such as 2026-03-14T09:30:00Z",
  );

function instantOf(moment: string | undefined, timeOfDay: string): string | undefined {
  return moment && new Date(isDate(moment) ? `${moment}T${timeOfDay}Z` : moment).toISOString();
}

async function subjectOf(person: string, { scope, caller }: ToolContext): Promise<string> {
  if (SUBJECT.test(person)) return person;
  if (!person.includes("@")) throw invalid`person: give an email address, or the subject of a record.`;
  const subject = await new AuditLog(scope).subjectOf(person);
  if (subject === undefined && caller.properties === null)
    throw notFound`Nobody in this group has that email.`;
  // An auditor of some hotels gets an empty list, and so cannot learn who is known at the others.
  return subject ?? "nobody";
}

export const getAuditLog = defineRead({
  name: "get_audit_log",
  title: "Read the audit log",
  description:
    "Lists the group's audit records, newest first, and says how far the hash chain has been verified.",
  toolset: "core",
  permission: "audit:read",
  refusals: ["not_found"],
  input: {
    from: momentField.optional().describe("A UTC date or an instant, included."),
    to: momentField.optional().describe("A UTC date or an instant, included."),
    person: z.string().trim().toLowerCase().min(1).max(254).optional().describe("An email or a subject."),
    property: propertyArgument,
    booking_id: bookingIdField.optional().describe("Also finds the lists that showed this booking."),
    request_id: z.string().trim().toUpperCase().min(1).max(64).optional(),
    tool: z
      .string()
      .trim()
      .toLowerCase()
      .min(1)
      .max(64)
      .optional()
      .describe("A tool or operation. approve_credit_request also finds every console approval."),
    status: z.enum(AUDIT_STATUSES).optional(),
    ...pageArguments,
  },
  output: {
    records: auditor(list(record(recordFields))),
    credits: auditor(
      list(record(creditFields)),
      "Those that this page's records are about, and why each was asked for.",
    ),
    ...chainFields,
    ...pageFields,
    next_cursor: { ...pageFields.next_cursor, description: "Follow it until null, even from an empty page." },
    total_count_capped: auditor(flag, "True when counting stopped, and there may be more than total_count."),
  },
  example: { status: "ok", limit: 5 },

  async run({ limit, cursor, person, booking_id, request_id, ...input }, context) {
    const { scope, now } = context;
    const auditLog = new AuditLog(scope);
    const from = instantOf(input.from, "00:00:00.000");
    const to = instantOf(input.to, "23:59:59.999");
    if (from && to && from > to) throw invalid`from is later than to.`;
    const hotel =
      input.property === undefined
        ? undefined
        : await findHotel(input.property, { ...context, note: () => {} });
    const subject = person && (await subjectOf(person, context));
    const filter = {
      ...input,
      property: hotel?.propertyId,
      from,
      to,
      subject,
      booking: booking_id && (await recordedBookingId(booking_id, context)),
      request: request_id,
    };

    const state = await auditLog.state();
    const page = await listUnder(input.tool, limit, (tool) =>
      auditLog.list({ ...filter, tool }, { limit, cursor }, state),
    );
    const [credits, people, check] = await Promise.all([
      auditLog.creditsIn(page.items),
      auditLog.peopleIn(page.items),
      checkOnward(auditLog, state, { most: MAX_VERIFIED_PER_CALL, now, shown: page.items }),
    ]);
    return {
      output: {
        records: page.items.map((entry) => valuesOf(entry, people.get(entry.subject))),
        credits: credits.map((credit) => ({
          request_id: credit.requestId,
          amount: amountOf(credit),
          status: statusAt(credit, now),
          reason: detailsOf(credit),
        })),
        ...chainValues(state, check, now),
        ...pageValues(page),
      },
      changes: check.changes,
    };
  },
});
