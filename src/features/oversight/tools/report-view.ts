import {
  integer,
  list,
  money,
  nullable,
  only,
  record,
  text,
  type ValuesOf,
} from "../../../engine/tools/shapes.ts";
import { DAY_MS } from "../../../kernel/dates.ts";
import { money as inCurrency } from "../../../kernel/money.ts";
import type { Access } from "../store/access-review.ts";
import type { CreditSum } from "../store/controls.ts";
import { type Findings, MAX_ROWS } from "./findings.ts";

export const auditor = only("auditor");

const personFields = { person: auditor(text), person_id: auditor(text) };
const sumFields = { ...personFields, count: auditor(integer), total: auditor(money) };
const clusterFields = { ...sumFields, property: auditor(text) };
const nearLimit = list(record({ ...clusterFields, limit: auditor(money) }));

const unpostedFields = {
  ...personFields,
  request_id: auditor(text),
  property: auditor(text),
  booking_id: auditor(nullable(text)),
  amount: auditor(money),
  granted_at: auditor(text),
  days: auditor(integer),
};

const accessFields = {
  ...personFields,
  role: auditor(text),
  kind: auditor(text, "grant, key or oauth."),
  credential: auditor(nullable(text)),
  last_used_at: auditor(nullable(text)),
  days: auditor(integer),
};

export const findingFields = {
  credits_by_person: auditor(
    list(record(sumFields)),
    "Granted and not reversed, by who asked, per currency.",
  ),
  credits_by_approver: auditor(list(record(sumFields)), "Those that someone else approved, by approver."),
  near_booking_limit: auditor(nearLimit, "Granted 90 to 100% of their limit on count bookings."),
  near_day_limit: auditor(nearLimit, "Granted 90 to 100% of their daily limit on count days."),
  split_credits: auditor(
    list(record({ ...clusterFields, booking_id: auditor(text) })),
    "Several credits that one person asked for on one booking.",
  ),
  unposted_credits: auditor(list(record(unpostedFields)), "As of now, with who granted each and days since."),
  dormant_access: auditor(list(record(accessFields)), "As of now, unused for 30 days or more."),
  keys_to_rotate: auditor(list(record(accessFields)), "As of now, 90 days old or more."),
  cut_lists: auditor(list(text), `The lists that had more than the ${MAX_ROWS} rows shown.`),
};

export function findingValues(
  findings: Findings,
  names: ReadonlyMap<string, string>,
  now: string,
): ValuesOf<typeof findingFields> {
  const daysSince = (instant: string): number => Math.floor((Date.parse(now) - Date.parse(instant)) / DAY_MS);
  const who = ({ personId }: { personId: string }): ValuesOf<typeof personFields> => ({
    person: names.get(personId) ?? personId,
    person_id: personId,
  });
  const sum = (row: CreditSum): ValuesOf<typeof sumFields> => ({
    ...who(row),
    count: row.count,
    total: inCurrency(row.totalMinor, row.currency),
  });
  const near = (row: Findings["near_day_limit"][number]): Parameters<typeof nearLimit.view>[0][number] => ({
    ...sum(row),
    property: row.propertyId,
    limit: inCurrency(row.limitMinor, row.currency),
  });
  const access = (row: Access): ValuesOf<typeof accessFields> => ({
    ...who(row),
    ...(row.role === "guest" && { person: "A guest" }),
    role: row.role,
    kind: row.kind,
    credential: row.credentialId,
    last_used_at: row.lastUsedAt,
    days: daysSince(row.since),
  });
  return {
    credits_by_person: shown(findings.credits_by_person).map(sum),
    credits_by_approver: shown(findings.credits_by_approver).map(sum),
    near_booking_limit: shown(findings.near_booking_limit).map(near),
    near_day_limit: shown(findings.near_day_limit).map(near),
    split_credits: shown(findings.split_credits).map((row) => ({
      ...sum(row),
      property: row.propertyId,
      booking_id: row.bookingId,
    })),
    unposted_credits: shown(findings.unposted_credits).map((row) => ({
      ...who(row),
      request_id: row.requestId,
      property: row.propertyId,
      booking_id: row.bookingId,
      amount: inCurrency(row.amountMinor, row.currency),
      granted_at: row.grantedAt,
      days: daysSince(row.grantedAt),
    })),
    dormant_access: shown(findings.dormant_access).map(access),
    keys_to_rotate: shown(findings.keys_to_rotate).map(access),
    cut_lists: Object.entries(findings).flatMap(([name, rows]) => (rows.length > MAX_ROWS ? name : [])),
  };
}

function shown<Row>(rows: readonly Row[]): Row[] {
  return rows.slice(0, MAX_ROWS);
}
