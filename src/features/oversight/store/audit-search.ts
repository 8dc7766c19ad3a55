import { and, gte, lte, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { AuditRecord, AuditStatus } from "../../../engine/audit/record.ts";
import { auditLog } from "../../../engine/audit/schema.ts";
import type { LogReader, Matches } from "../../../engine/audit/store.ts";
import type { GroupDatabase } from "../../../engine/store/database.ts";
import { isAmong } from "../../../engine/store/sql.ts";
import {
  candidatesIn,
  newestOf,
  type Stretch,
  staysListedIn,
  stretchOfPeriod,
  type Terms,
  termsOf,
} from "./audit-index.ts";

const MAX_UNINDEXED_READ = 10_000;

export interface AuditFilter extends Terms {
  /** Instants, both included. */
  readonly from?: string | undefined;
  readonly to?: string | undefined;
  readonly status?: AuditStatus | undefined;
}

export interface Search {
  readonly filter: AuditFilter;
  /** The hotels of the caller's grant, or null for all. */
  readonly hotels: readonly string[] | null;
  readonly indexedSeq: number;
}

/** Searches back from record `last`, reading a bounded number of rows and segments. */
export async function findMatches(
  database: GroupDatabase,
  reader: LogReader,
  search: Search,
  last: number,
): Promise<Matches> {
  const recent = await findInDatabase(database, search, last);
  // Asked afterwards, so that records which were archived meanwhile are not passed over.
  const { seq: archived } = await reader.archivedHead();
  if (archived === 0 || (recent.stoppedAt ?? 0) > archived + 1) return recent;

  const { from, to } = search.filter;
  const matches = (record: AuditRecord): boolean => isMatch(record, search);
  const older = await reader.searchArchive(
    { terms: termsFor(search), from, to, matches },
    Math.min(last, archived),
  );
  return { ...older, seqs: [...recent.seqs.filter((seq) => seq > archived), ...older.seqs] };
}

async function findInDatabase(database: GroupDatabase, search: Search, last: number): Promise<Matches> {
  const { stretches, stoppedAt } = await whereToLook(database, search, last);
  // CROSS JOIN fixes the order of the loops, so that each stretch is one seek.
  const { seqs } = await database.db.get<{ seqs: string }>(sql`
    SELECT json_group_array(${auditLog.seq}) AS seqs
    FROM json_each(${JSON.stringify(stretches)}) AS stretch CROSS JOIN ${auditLog}
    WHERE ${auditLog.hotel_group_id} = ${database.groupId}
      AND ${auditLog.seq} BETWEEN stretch.value ->> 0 AND stretch.value ->> 1
      AND ${conditionOf(search) ?? sql`TRUE`}`);
  const found: number[] = JSON.parse(seqs);
  return { seqs: found.sort((one, other) => other - one), stoppedAt };
}

async function whereToLook(
  database: GroupDatabase,
  search: Search,
  last: number,
): Promise<{ stretches: readonly Stretch[]; stoppedAt: number | null }> {
  const { filter, indexedSeq } = search;
  const tail = newestOf([indexedSeq + 1, last], MAX_UNINDEXED_READ);
  if (tail.coveredFrom > indexedSeq + 1) return { stretches: tail.stretches, stoppedAt: tail.coveredFrom };

  const isTimed = filter.from !== undefined || filter.to !== undefined;
  const period = isTimed ? await stretchOfPeriod(database, filter) : ([1, indexedSeq] as const);
  if (period === null) return { stretches: tail.stretches, stoppedAt: null };

  const indexed: Stretch = [period[0], Math.min(period[1], indexedSeq, last)];
  const { stretches, coveredFrom } = await candidatesIn(database, indexed, termsFor(search));
  return {
    stretches: [...tail.stretches, ...stretches],
    stoppedAt: coveredFrom > indexed[0] ? coveredFrom : null,
  };
}

function termsFor({ filter, hotels }: Search): string[] {
  return termsOf({ ...filter, property: filter.property ?? (hotels?.length === 1 ? hotels[0] : undefined) });
}

/** `conditionOf`, for a record that is not in D1. A test holds the two equal. */
function isMatch(record: AuditRecord, { filter, hotels }: Search): boolean {
  const { from = record.at, to = record.at } = filter;
  const listed = staysListedIn(record);
  const has = (values: Terms, ...fields: (keyof Terms)[]): boolean =>
    fields.every((field) => filter[field] === undefined || filter[field] === values[field]);
  const shown = [record, ...listed].flatMap(({ property }) => property ?? []);
  return (
    from <= record.at &&
    record.at <= to &&
    has(record, "subject", "request", "tool", "status") &&
    [record, ...listed].some((about) => has(about, "property", "booking")) &&
    (hotels === null || (shown.length > 0 && shown.every((hotel) => hotels.includes(hotel))))
  );
}

const listedHotel = sql`substr(stay.value, 1, instr(stay.value, '/') - 1)`;
const listedBooking = sql`substr(stay.value, instr(stay.value, '/') + 1)`;

function listsStay(condition: SQL | undefined): SQL {
  return sql`(${auditLog.bookings} IS NOT NULL
    AND EXISTS (SELECT 1 FROM json_each(${auditLog.bookings}) AS stay WHERE ${condition}))`;
}

/** Undefined when every record matches. */
export function conditionOf({ filter, hotels }: Omit<Search, "indexedSeq">): SQL | undefined {
  const { from, to, subject, request, tool, status } = filter;
  return and(
    from === undefined ? undefined : gte(auditLog.at, from),
    to === undefined ? undefined : lte(auditLog.at, to),
    equals(auditLog.subject, subject),
    equals(auditLog.request, request),
    equals(auditLog.tool, tool),
    equals(auditLog.status, status),
    isAbout(filter),
    hotels === null ? undefined : isOnlyAbout(hotels),
  );
}

function isAbout({ property, booking }: AuditFilter): SQL | undefined {
  if (property === undefined && booking === undefined) return undefined;
  return or(
    and(equals(auditLog.property, property), equals(auditLog.booking, booking)),
    listsStay(and(equals(listedHotel, property), equals(listedBooking, booking))),
  );
}

/** A record is shown whole or not at all, so one that lists another hotel's booking is withheld. */
function isOnlyAbout(hotels: readonly string[]): SQL {
  const isOurs = isAmong(listedHotel, hotels);
  return sql`(${isAmong(auditLog.property, hotels)} OR (${auditLog.property} IS NULL AND ${listsStay(isOurs)}))
    AND NOT ${listsStay(sql`NOT ${isOurs}`)}`;
}

function equals(column: SQLWrapper, value: string | undefined): SQL | undefined {
  return value === undefined ? undefined : sql`${column} = ${value}`;
}
