import { and, desc, eq, gt, inArray, isNotNull, ne, or, type SQL, sql } from "drizzle-orm";
import { allOf } from "../../../engine/feature.ts";
import type { Change } from "../../../engine/store/database.ts";
import { type Listing, previousCursor, readPage } from "../../../engine/store/paging.ts";
import { ScopedStore } from "../../../engine/store/scope.ts";
import { atHotels, isAmong, ONE_ROW_CHANGED, precondition, write } from "../../../engine/store/sql.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import type { BookingRef } from "../../../kernel/caller.ts";
import { MAX_COUNTED, type Page, type PageRequest } from "../../../kernel/paging.ts";
import { people } from "../../access/schema.ts";
import { visibleBookings } from "../../bookings/index.ts";
import { bookings } from "../../bookings/schema.ts";
import type { Property } from "../../hotels/index.ts";
import { idsOf, isMoney, kindOf, type RequestKind } from "../kind.ts";
import { requests } from "../schema.ts";
import { COUNTED_STATUSES, type RequestStatus, statusAt, WAITING_STATUSES } from "../statuses.ts";
import { serverTransition } from "../transitions.ts";
import { isOnBooking, isOverdue, seekRequests } from "./conditions.ts";
import { isOpen, type RequestFilter, statusesFor, wasAskedIn } from "./filter.ts";
import { withoutWordsOrNames } from "./withheld.ts";

export type HotelRequest = typeof requests.$inferSelect;
/** With who asked: their name, or for staff who have none their email. */
export type NamedRequest = HotelRequest & { readonly askerName: string | null };

export interface RequestSum {
  readonly kind: string;
  readonly currency: string;
  readonly label: string | null;
  /** Of those that were granted and not reversed. */
  readonly count: number;
  readonly grantedMinor: number;
  readonly waitingMinor: number;
}

/** What became of a request. What was asked is not among these, so it cannot be edited. */
export type RequestOutcome = Partial<
  Pick<
    HotelRequest,
    | "status"
    | "agreedBy"
    | "agreedAt"
    | "posting"
    | "postingFailure"
    | "isAheadOfPms"
    | "grantedBy"
    | "grantedAt"
    | "grantedOn"
    | "closedBy"
    | "closedAt"
    | "note"
    | "reference"
  >
>;

/** The requests that one caller may see: those at their hotels, and for a guest only those on their stays. */
export class Requests extends ScopedStore {
  readonly #kinds: readonly RequestKind[];
  readonly #watch: (request: HotelRequest) => Change[];

  constructor({ scope, features }: Pick<ToolContext, "scope" | "features">) {
    super(scope);
    this.#kinds = allOf(features, "requestKinds");
    this.#watch = (request) =>
      allOf(features, "requestWatchers").flatMap((watcher) =>
        watcher(request, kindOf(request, { features }), scope),
      );
  }

  async find(requestId: string): Promise<NamedRequest | undefined> {
    const [request] = await this.#read(and(this.#visible(), eq(requests.requestId, requestId)), [], 1);
    return request;
  }

  async findAll(requestIds: readonly string[]): Promise<NamedRequest[]> {
    if (requestIds.length === 0) return [];
    return this.#read(and(this.#visible(), isAmong(requests.requestId, requestIds)), [], requestIds.length);
  }

  list(filter: RequestFilter, page: PageRequest): Promise<Page<NamedRequest>> {
    return readPage(this.database, this.#listing(filter), page);
  }

  /** The money among the newest `MAX_COUNTED` that match, added up by kind and currency, and also by who asked or why. */
  sums(filter: RequestFilter, by?: "person" | "reason"): Promise<RequestSum[]> {
    const { where, sortBy } = this.#listing(filter);
    const name = sql`(SELECT coalesce(${people.name}, iif(${requests.askedRole} = 'guest', 'A guest', ${people.email})) FROM ${people}
   WHERE ${this.own(people, eq(people.personId, requests.askedBy))})`;
    const label = { person: name, reason: sql`${requests.details}`, none: sql`NULL` }[by ?? "none"];
    return this.db.all(sql`SELECT kind, currency, min(label) AS label, count(*) FILTER (WHERE granted) AS count,
     coalesce(sum(amount) FILTER (WHERE granted), 0) AS grantedMinor, coalesce(sum(amount) FILTER (WHERE waits), 0) AS waitingMinor
   FROM (SELECT kind, currency, amount_minor AS amount, ${label} AS label,
       (${inArray(requests.status, COUNTED_STATUSES)} OR ${requests.status} = 'done') AS granted, ${this.#waitsAs(idsOf(this.#kinds))} AS waits
     FROM ${requests} WHERE ${where} ORDER BY ${sql.join(sortBy.map(desc), sql`, `)} LIMIT ${MAX_COUNTED})
   WHERE amount IS NOT NULL GROUP BY kind, currency, lower(label)`);
  }

  previousCursor(filter: RequestFilter, page: PageRequest): Promise<string | null> {
    return previousCursor(this.#listing(filter), page);
  }

  #listing(filter: RequestFilter): Listing<NamedRequest> {
    const { kinds, propertyId, bookingId, periods } = filter;
    const where = and(
      this.#visible(),
      this.#hasStatus(statusesFor(filter)),
      kinds === undefined ? undefined : isAmong(requests.kind, kinds),
      propertyId === undefined ? undefined : eq(requests.propertyId, propertyId),
      bookingId === undefined ? undefined : this.#seek(eq(requests.bookingId, bookingId)),
      periods && wasAskedIn(periods),
    );
    const isFew = isOpen(statusesFor(filter)) || bookingId !== undefined || this.actor.guest !== null;
    // The unary plus keeps SQLite from walking every request in order of time to find a few.
    const askedAt = isFew ? sql`+${requests.askedAt}` : requests.askedAt;
    return {
      table: requests,
      where,
      sortBy: [askedAt, requests.requestId],
      direction: filter.oldestFirst ? "asc" : "desc",
      positionOf: (request) => [request.askedAt, request.requestId],
      read: (...query) => this.#read(...query),
    };
  }

  /**
   * Of the same kind and on the same booking as one of these, newest first: for each, at most `most` that were
   * rejected and `most` others. What was withdrawn or never decided is left out.
   */
  async alike(these: readonly HotelRequest[], most: number): Promise<NamedRequest[]> {
    if (these.length === 0) return [];
    const { requestId, bookingId, propertyId, kind, status, askedAt } = requests;
    const keys = JSON.stringify(these.map((one) => [one.bookingId, one.propertyId, one.kind]));
    const where = and(
      this.#visible(),
      this.#seek(
        sql`(${bookingId}, ${propertyId}) IN (SELECT value ->> 0, value ->> 1 FROM json_each(${keys}))`,
      ),
      sql`(+${bookingId}, +${propertyId}, +${kind}) IN (SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(${keys}))`,
      this.#hasStatus([...WAITING_STATUSES, ...COUNTED_STATUSES, "done", "reversed", "rejected"]),
    );
    const place = sql`row_number() OVER (PARTITION BY ${kind}, ${propertyId}, ${bookingId}, ${status} = 'rejected' ORDER BY ${askedAt} DESC)`;
    const isLatest = sql`${requestId} IN (SELECT id FROM (SELECT ${requestId} AS id, ${place} AS place FROM ${requests} WHERE ${where}) WHERE place <= ${most})`;
    return this.#read(this.own(requests, isLatest), [desc(sql`+${askedAt}`)], these.length * most * 2);
  }

  /** The items that arose from these requests, such as undoing a posting. */
  async following(these: readonly HotelRequest[]): Promise<HotelRequest[]> {
    if (these.length === 0) return [];
    const isOnTheirBookings = isAmong(
      requests.bookingId,
      these.flatMap(({ bookingId }) => bookingId ?? []),
    );
    const followsOne = isAmong(
      requests.follows,
      these.map(({ requestId }) => requestId),
    );
    return this.#oldestFirst(and(this.#visible(), this.#seek(isOnTheirBookings), followsOne));
  }

  /** As `onBookings`, for one. */
  onBooking(booking: BookingRef): Promise<HotelRequest[]> {
    return this.onBookings([booking]);
  }

  /**
   * Oldest first. For rules and never for showing: it includes the kinds that the role may not see, so that
   * all staff find the same suspect text on a booking. A guest gets only what they asked for themselves, so that
   * nobody else's requests count against them or are quoted to them.
   */
  async onBookings(stays: readonly BookingRef[]): Promise<HotelRequest[]> {
    const pairs = JSON.stringify(stays.map(({ bookingId, propertyId }) => [bookingId, propertyId]));
    const isOnOne = sql`(${requests.bookingId}, ${requests.propertyId}) IN (SELECT value ->> 0, value ->> 1 FROM json_each(${pairs}))`;
    return this.#oldestFirst(and(this.#withinReach(), this.#seek(isOnOne), this.#askedByGuest()));
  }

  /** The finance proposals about these subjects, oldest first. */
  async about({ propertyId }: Property, subjects: readonly string[]): Promise<HotelRequest[]> {
    if (subjects.length === 0) return [];
    const isAbout = and(
      eq(requests.propertyId, propertyId),
      isNotNull(requests.subject),
      isAmong(requests.subject, subjects),
    );
    return this.#oldestFirst(and(this.#visible(), this.#seek(isAbout)));
  }

  add(request: HotelRequest): Change[] {
    return [
      write(this.db.insert(requests).values({ ...request, groupId: this.groupId })),
      ...this.#watch(request),
    ];
  }

  /** Another request at the hotel that was posted under this reference. */
  async postedAs({ propertyId }: HotelRequest, reference: string): Promise<HotelRequest | undefined> {
    const hasIt = and(
      eq(requests.propertyId, propertyId),
      isNotNull(requests.reference),
      inArray(requests.reference, [reference, reference.toUpperCase(), reference.toLowerCase()]),
    );
    return this.db
      .select()
      .from(requests)
      .where(and(this.#visible(), this.#seek(hasIt)))
      .limit(1)
      .get();
  }

  /** Counts a guest's own, or else those of all staff. */
  fewerWaitingThan(most: number, booking: BookingRef, kinds: readonly string[]): Change {
    const { guest, personId } = this.actor;
    const isTheirs =
      guest === null
        ? ne(requests.askedRole, "guest")
        : and(eq(requests.askedRole, "guest"), eq(requests.askedBy, personId));
    const where = this.own(requests, this.#seek(isOnBooking(booking)), this.#waitsAs(kinds), isTheirs);
    return precondition(sql`(SELECT count(*) FROM ${requests} WHERE ${where}) < ${most}`);
  }

  /** Whoever asked. */
  noneWaiting(booking: BookingRef, kind: string): Change {
    const where = this.own(requests, this.#seek(isOnBooking(booking)), this.#waitsAs([kind]));
    return precondition(sql`NOT EXISTS (SELECT 1 FROM ${requests} WHERE ${where})`);
  }

  /** Closes the booking's other granted requests of this one's kind, so that staff do not post an outdated one. */
  supersedeBy(request: HotelRequest, booking: BookingRef): Change {
    const { from, to } = serverTransition("supersede");
    const isEarlier = and(
      eq(requests.kind, request.kind),
      inArray(sql`+${requests.status}`, from),
      ne(requests.requestId, request.requestId),
    );
    const outcome = {
      status: to,
      closedBy: this.actor.personId,
      closedAt: this.now,
      note: `${request.requestId} took its place.`,
    };
    return write(
      this.db
        .update(requests)
        .set(outcome)
        .where(this.own(requests, this.#seek(isOnBooking(booking)), isEarlier)),
    );
  }

  /** Also those that are filed before the commit. */
  cancelServicesOn(booking: BookingRef): Change {
    const { to } = serverTransition("cancel");
    const services = idsOf(this.#kinds.filter((kind) => !isMoney(kind)));
    const isOpen = this.#waitsAs(services);
    const outcome = {
      status: to,
      closedBy: this.actor.personId,
      closedAt: this.now,
      note: "The booking was cancelled.",
    };
    return write(
      this.db
        .update(requests)
        .set(outcome)
        .where(this.own(requests, this.#seek(isOnBooking(booking)), isOpen)),
    );
  }

  #waitsAs(kinds: readonly string[]): SQL | undefined {
    return and(
      isAmong(requests.kind, kinds),
      inArray(sql`+${requests.status}`, WAITING_STATUSES),
      gt(requests.expiresAt, this.now),
    );
  }

  /** Goes through only if nobody else has moved the request on since it was read. */
  advance(request: HotelRequest, outcome: RequestOutcome): Change[] {
    const asRead = this.own(
      requests,
      eq(requests.requestId, request.requestId),
      eq(requests.status, request.status),
      sql`${requests.agreedBy} IS ${request.agreedBy} AND ${requests.agreedAt} IS ${request.agreedAt}`,
      sql`${requests.reference} IS ${request.reference} AND ${requests.posting} IS ${request.posting}`,
    );
    const watched = outcome.status === undefined ? [] : this.#watch({ ...request, ...outcome });
    return [write(this.db.update(requests).set(outcome).where(asRead)), ONE_ROW_CHANGED, ...watched];
  }

  async #oldestFirst(where: SQL | undefined): Promise<HotelRequest[]> {
    const rows = await this.db.select().from(requests).where(where);
    return rows.map((row) => this.#current(row)).sort((a, b) => a.askedAt.localeCompare(b.askedAt));
  }

  async #read(where: SQL | undefined, orderBy: SQL[], limit: number): Promise<NamedRequest[]> {
    const rows = await this.db
      .select({ request: requests, name: people.name, email: people.email })
      .from(requests)
      .leftJoin(people, this.own(people, eq(people.personId, requests.askedBy)))
      .where(where)
      .orderBy(...orderBy)
      .limit(limit);
    return rows.map(({ request, name, email }) => {
      // What the server or Stripe filed has no person behind it, and must not pass for the guest's.
      const unnamed = request.askedRole === "guest" ? null : (email ?? request.askedBy);
      return { ...this.#current(request), askerName: this.#isWithheld(request) ? null : (name ?? unnamed) };
    });
  }

  /** Agrees with `statusAt`: an overdue request is expired, whatever its row still says. */
  #hasStatus(wanted: readonly RequestStatus[]): SQL | undefined {
    const current = sql`iif(${isOverdue(this.now)}, 'expired', ${requests.status})`;
    return and(
      isOpen(wanted) ? this.#seek(inArray(requests.status, wanted)) : undefined,
      inArray(current, wanted),
    );
  }

  #seek(condition: SQL | undefined): SQL {
    return seekRequests(this.groupId, condition);
  }

  #current(request: HotelRequest): HotelRequest {
    const shown = this.#isWithheld(request)
      ? withoutWordsOrNames(
          request,
          this.#kinds.find(({ kind }) => kind === request.kind),
        )
      : request;
    return { ...shown, status: statusAt(request, this.now) };
  }

  /** By role too, since a member of staff may also be a guest. */
  #isWithheld({ askedBy, askedRole }: HotelRequest): boolean {
    return this.actor.guest !== null && (askedRole !== "guest" || askedBy !== this.actor.personId);
  }

  #visible(): SQL | undefined {
    // The server's own work has the admin's role, which has no tools.
    const seen = this.#kinds.filter(
      ({ see }) => this.actor.role === "admin" || see.includes(this.actor.role),
    );
    const concernsGuest = or(
      eq(requests.askedRole, "guest"),
      isAmong(requests.kind, idsOf(seen.filter(({ isOnlyWords }) => !isOnlyWords))),
    );
    return and(
      this.#withinReach(),
      isAmong(requests.kind, idsOf(seen)),
      this.actor.guest === null ? undefined : concernsGuest,
    );
  }

  #withinReach(): SQL | undefined {
    return this.own(
      requests,
      atHotels(sql`+${requests.propertyId}`, this.actor.properties),
      this.actor.guest === null ? undefined : this.#onGuestsStays(),
    );
  }

  #askedByGuest(): SQL | undefined {
    if (this.actor.guest === null) return undefined;
    return and(eq(requests.askedBy, this.actor.personId), eq(requests.askedRole, "guest"));
  }

  #onGuestsStays(): SQL {
    const stillTheirs = this.db
      .select({ bookingId: bookings.bookingId, propertyId: bookings.propertyId })
      .from(bookings)
      .where(visibleBookings(this.groupId, this.actor));
    return this.#seek(sql`(${requests.bookingId}, ${requests.propertyId}) IN ${stillTheirs}`);
  }
}
