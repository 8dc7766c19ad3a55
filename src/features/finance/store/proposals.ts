import { and, eq, gte, inArray, isNotNull, lt, not, or, type SQL, sql } from "drizzle-orm";
import type { Change } from "../../../engine/store/database.ts";
import { hotelGroups } from "../../../engine/store/schema.ts";
import { type Scope, ScopedStore } from "../../../engine/store/scope.ts";
import { isAmong, precondition } from "../../../engine/store/sql.ts";
import { addDays } from "../../../kernel/dates.ts";
import type { Property } from "../../hotels/index.ts";
import {
  COUNTED_STATUSES,
  type HotelRequest,
  isOverdue,
  seekRequests,
  statusAt,
} from "../../requests/index.ts";
import { requests } from "../../requests/schema.ts";
import { type GrantedFix, grantedFix, LATE_FIX_DAYS } from "../rules/granted-fixes.ts";
import { LAPSED_STATUSES, type Proposed } from "../rules/repeats.ts";
import type { Days } from "./feeds.ts";

export type FixRequest = Omit<HotelRequest, "fix"> & Proposed;

export function isFixRequest<Request extends HotelRequest>(
  request: Request,
): request is Request & FixRequest {
  return request.fix !== null && request.subject !== null && request.amountMinor !== null;
}

/** The finance proposals at a hotel that the caller has found. */
export class Proposals extends ScopedStore {
  readonly #hotel: Property;

  constructor(scope: Scope, hotel: Property) {
    super(scope);
    this.#hotel = hotel;
  }

  /** All that could be the same as this one, unless they were withdrawn or have expired. Oldest first. */
  async like(proposed: Proposed): Promise<FixRequest[]> {
    const rows = await this.db.select().from(requests).where(this.#like(proposed));
    return rows
      .map((row) => ({ ...row, status: statusAt(row, this.now) }))
      .filter(isFixRequest)
      .sort((a, b) => a.askedAt.localeCompare(b.askedAt));
  }

  /** The approved fixes of one check's exceptions whose postings could fall on these days. Oldest first. */
  async granted(idsBegin: "check" | "card", { from, to }: Days): Promise<GrantedFix[]> {
    const isNear = and(
      eq(requests.propertyId, this.#hotel.propertyId),
      gte(requests.subject, `${idsBegin}/${addDays(from, -LATE_FIX_DAYS)}`),
      lt(requests.subject, `${idsBegin}/${addDays(to, 1)}`),
    );
    const isGranted = inArray(sql`+${requests.status}`, COUNTED_STATUSES);
    const rows = await this.db
      .select()
      .from(requests)
      .where(this.own(requests, seekRequests(this.groupId, isNear), isGranted));
    return rows
      .filter(isFixRequest)
      .sort((a, b) => a.askedAt.localeCompare(b.askedAt))
      .map((row) => grantedFix(row, this.now, this.#hotel))
      .filter(({ lastDate }) => lastDate >= from);
  }

  /** Holds while `like` would find none but these. */
  noneLikeBut(proposed: Proposed, known: readonly HotelRequest[]): Change {
    const knownIds = known.map(({ requestId }) => requestId);
    const isNew = and(this.#like(proposed), not(isAmong(requests.requestId, knownIds)));
    return precondition(sql`NOT EXISTS (SELECT 1 FROM ${requests} WHERE ${isNew})`);
  }

  async needSecondPerson(): Promise<boolean> {
    const group = await this.db
      .select({ secondApprover: hotelGroups.secondApprover })
      .from(hotelGroups)
      .where(this.own(hotelGroups))
      .get();
    return group?.secondApprover ?? true;
  }

  #like({ subject, amountMinor, fix }: Proposed): SQL | undefined {
    const isJournal = fix.kind === "journal";
    const isSameSum = and(eq(requests.kind, "journal"), eq(requests.amountMinor, amountMinor));
    // A journal can repeat one of another subject, so all of the hotel's proposals are looked through.
    const isCandidate = and(
      eq(requests.propertyId, this.#hotel.propertyId),
      isJournal ? isNotNull(requests.subject) : eq(requests.subject, subject),
    );
    return this.own(
      requests,
      seekRequests(this.groupId, isCandidate),
      isJournal ? or(eq(requests.subject, subject), isSameSum) : undefined,
      not(inArray(sql`+${requests.status}`, LAPSED_STATUSES)),
      sql`NOT (${isOverdue(this.now)})`,
    );
  }
}
