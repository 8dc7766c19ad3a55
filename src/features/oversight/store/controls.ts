import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { notableCounts } from "../../../engine/audit/archive/store.ts";
import type { GroupDatabase } from "../../../engine/store/database.ts";
import { type Scope, ScopedStore } from "../../../engine/store/scope.ts";
import { atHotels } from "../../../engine/store/sql.ts";
import { later } from "../../../kernel/dates.ts";
import type { CreditLimit, Property } from "../../hotels/index.ts";
import {
  COUNTED_STATUSES,
  type HotelRequest,
  seekRequests,
  statusesIn,
  WAIT_MS,
} from "../../requests/index.ts";
import { requests } from "../../requests/schema.ts";

/** Two instants. `end` is left out. */
export interface Period {
  readonly start: string;
  readonly end: string;
}

export interface CreditSum {
  readonly personId: string;
  readonly currency: string;
  readonly count: number;
  readonly totalMinor: number;
}

export interface Cluster extends CreditSum {
  readonly propertyId: string;
}

export interface GrantedCredit extends Pick<HotelRequest, "requestId" | "propertyId" | "bookingId"> {
  readonly personId: string;
  readonly currency: string;
  readonly amountMinor: number;
  readonly grantedAt: string;
}

export interface Week {
  readonly monday: string;
  readonly denials: number;
  readonly removals: number;
}

/** By hotel: the limit on what each role issues alone, and on what one manager approves. */
export type LimitsByHotel = Readonly<
  Record<string, Readonly<Record<"front_desk" | "manager" | "approver", CreditLimit>>>
>;

const NEAR_PERCENT = 90;
const SUMS = sql`currency, count(*) AS count, sum(amount_minor) AS totalMinor`;

/** A store that looks at a hotel that the caller has found, or else at all of theirs. */
export abstract class HotelReview extends ScopedStore {
  protected readonly hotels: readonly string[] | null;

  constructor(scope: Scope, hotel: Property | undefined) {
    super(scope);
    this.hotels = hotel ? [hotel.propertyId] : this.actor.properties;
  }
}

/** The figures of the control report, at some hotels or, with null, in the whole group. */
export class Controls extends HotelReview {
  creditsByAsker(period: Period, maxRows: number): Promise<CreditSum[]> {
    return this.db.all(sql`
      SELECT asked_by AS personId, ${SUMS} FROM ${requests} WHERE ${this.#grantedIn(period)}
      GROUP BY personId, currency ${largestInEachCurrency(maxRows)}`);
  }

  /** Where two managers had to agree, the credit counts for both. */
  creditsByApprover(period: Period, maxRows: number): Promise<CreditSum[]> {
    return this.db.all(sql`
      SELECT approver.value AS personId, ${SUMS}
      FROM ${requests}, json_each(json_array(granted_by, agreed_by)) AS approver
      WHERE ${this.#grantedIn(period)} AND approver.value != asked_by
      GROUP BY personId, currency ${largestInEachCurrency(maxRows)}`);
  }

  /** The credits behind one row of `creditsByApprover`, newest first. `personId` is who asked. */
  approvedBy(approver: string, currency: string, period: Period, maxRows: number): Promise<GrantedCredit[]> {
    return this.db.all(sql`
      SELECT request_id AS requestId, property_id AS propertyId, booking_id AS bookingId,
        asked_by AS personId, currency, amount_minor AS amountMinor, granted_at AS grantedAt
      FROM ${requests} WHERE ${this.#grantedIn(period)} AND currency = ${currency}
        AND ${approver} IN (granted_by, agreed_by) AND asked_by != ${approver}
      ORDER BY granted_at DESC, request_id LIMIT ${maxRows}`);
  }

  /** People who more than once granted just under their limit on a booking, or in a day. `count` is how often. */
  nearLimit(
    per: "booking" | "day",
    { period, limits }: { period: Period; limits: LimitsByHotel },
    maxRows: number,
  ): Promise<(Cluster & { limitMinor: number })[]> {
    const occasion = per === "booking" ? requests.bookingId : requests.grantedOn;
    const limitName: keyof CreditLimit = per === "booking" ? "perBookingMinor" : "perDayMinor";
    return this.db.all(sql`
      WITH occasions AS (
        SELECT granted_by, property_id, currency, sum(amount_minor) AS amount_minor,
          ${JSON.stringify(limits)} -> ('$."' || property_id || '"')
            -> iif(granted_by = asked_by, asked_role, 'approver') ->> ${limitName} AS limitMinor
        FROM ${requests} WHERE ${this.#grantedIn(period)}
        GROUP BY granted_by, property_id, currency, ${occasion}, limitMinor)
      SELECT granted_by AS personId, property_id AS propertyId, limitMinor, ${SUMS} FROM occasions
      WHERE amount_minor * 100 BETWEEN limitMinor * ${NEAR_PERCENT} AND limitMinor * 100
      GROUP BY personId, propertyId, currency, limitMinor HAVING count > 1
      ORDER BY count DESC, personId, propertyId LIMIT ${maxRows}`);
  }

  splitCredits(period: Period, maxRows: number): Promise<(Cluster & { bookingId: string })[]> {
    return this.db.all(sql`
      SELECT asked_by AS personId, property_id AS propertyId, booking_id AS bookingId, ${SUMS}
      FROM ${requests} WHERE ${this.#grantedIn(period)} AND booking_id IS NOT NULL
      GROUP BY personId, propertyId, bookingId, currency HAVING count > 1
      ORDER BY count DESC, totalMinor DESC, bookingId LIMIT ${maxRows}`);
  }

  /** Oldest first, whenever they were granted. */
  unpostedCredits(maxRows: number): Promise<GrantedCredit[]> {
    return this.db.all(sql`
      SELECT request_id AS requestId, property_id AS propertyId, booking_id AS bookingId,
        granted_by AS personId, currency, amount_minor AS amountMinor, granted_at AS grantedAt
      FROM ${requests} WHERE ${this.#credits(inArray(requests.status, statusesIn("granted")))}
      ORDER BY granted_at, request_id LIMIT ${maxRows}`);
  }

  /** Only the weeks that had a denial or a removal. */
  notableWeeks({ start, end }: Period): Promise<Week[]> {
    const where = and(sql`at >= ${start} AND at < ${end}`, atHotels(sql`property`, this.hotels));
    return this.db.all(sql`
      SELECT date(at, '-6 days', 'weekday 1') AS monday, sum(denials) AS denials, sum(removals) AS removals
      FROM (${notableCounts(this.groupId, where)}) GROUP BY monday`);
  }

  #grantedIn({ start, end }: Period): SQL | undefined {
    // The index is on when a credit was asked for, which is at most one wait before it was granted.
    const askedInTime = sql`asked_at >= ${later(start, -WAIT_MS)} AND asked_at < ${end}`;
    return and(
      this.#credits(askedInTime),
      inArray(sql`+${requests.status}`, COUNTED_STATUSES),
      sql`granted_at >= ${start} AND granted_at < ${end}`,
    );
  }

  #credits(indexed: SQL): SQL | undefined {
    return this.own(
      requests,
      seekRequests(this.groupId, indexed),
      eq(requests.kind, "credit"),
      atHotels(requests.propertyId, this.hotels),
    );
  }
}

/** Sums in different currencies do not compare, so a cut list keeps the largest of each. */
function largestInEachCurrency(maxRows: number): SQL {
  const rank = sql`row_number() OVER (PARTITION BY currency ORDER BY sum(amount_minor) DESC)`;
  return sql`ORDER BY ${rank}, currency LIMIT ${maxRows}`;
}

export type Notable = "denials" | "removals";

const MAX_COUNTED = 100_000;

/** Calls that were denied, or whose reply lost an instruction, after `from` and up to `to`. */
export async function countNotable(
  { db, groupId }: GroupDatabase,
  what: Notable,
  from: string,
  to: string,
): Promise<number> {
  const counted = sql.raw(what === "denials" ? "denials" : "guarded_replies");
  const rows = notableCounts(groupId, sql`at > ${from} AND at <= ${to}`);
  const { count } = await db.get<{ count: number }>(sql`SELECT coalesce(sum(calls), 0) AS count
    FROM (SELECT ${counted} AS calls FROM (${rows}) WHERE calls > 0 LIMIT ${MAX_COUNTED})`);
  return count;
}
