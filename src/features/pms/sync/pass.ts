import { MAX_FOLIOS_AT_ONCE } from "../../../connectors/pms/pms.ts";
import type { Kind } from "../../../engine/importing/kind.ts";
import type { RoutineContext } from "../../../engine/jobs/timetable.ts";
import { addDays, businessDate, later, MINUTE_MS, SECOND_MS } from "../../../kernel/dates.ts";
import { bookingsKind } from "../../bookings/index.ts";
import { postingsKind } from "../../finance/index.ts";
import { markImported } from "../../imports/index.ts";
import { commitLinked, type Link } from "../link.ts";
import { SYNC } from "../names.ts";
import { SyncedStays } from "../store/stays.ts";
import { planFolios, readFolios } from "./folios.ts";
import type { Progress } from "./progress.ts";
import { storeStays } from "./stays.ts";

const LOADED_DAYS = { past: 30, coming: 365 };
/** The morning checks look this far back. */
const FOLIO_DAYS = 7;
const FOLIO_POLL_MS = 90 * SECOND_MS;
const FOLIO_OVERLAP_MS = MINUTE_MS;
/** An idle hotel's feeds are dated this often, since each dating is a record. */
const DATE_EVERY_MS = 30 * MINUTE_MS;
/** Then the alarm rings again, which keeps one invocation within its queries and requests. */
const MAX_STEPS = 8;
const MAX_UNREADABLE_NAMED = 20;

/** One reading of a hotel's PMS: its stays, then their folios. Every step can be repeated. */
export class Pass {
  readonly #link: Link;
  readonly #progress: Progress;
  readonly #context: RoutineContext;
  readonly #today: string;
  #hasChanged = false;

  constructor(link: Link, progress: Progress, context: RoutineContext) {
    this.#link = link;
    this.#progress = progress;
    this.#context = context;
    this.#today = businessDate(context.now, link.hotel);
  }

  /** True once the pass has ended. */
  async goOn(): Promise<boolean> {
    const progress = this.#progress;
    progress.passStartedAt ??= this.#context.now;
    const startedAt = progress.passStartedAt;
    if (!(await this.#readStays())) return false;
    await this.#date(bookingsKind, progress.staysAsOf);

    await this.#findFolios();
    if (!(await this.#readFolios())) return false;
    await this.#date(postingsKind, progress.foliosAsOf);
    Object.assign(progress, {
      passStartedAt: null,
      lastPass: { startedAt, endedAt: new Date().toISOString() },
    });
    return true;
  }

  async #readStays(): Promise<boolean> {
    const [progress, today] = [this.#progress, this.#today];
    const window = { from: addDays(today, -LOADED_DAYS.past), today, to: addDays(today, LOADED_DAYS.coming) };
    for (let step = 0; step < MAX_STEPS; step++) {
      const page = await this.#link.pms.readStays(progress.position, window);
      const { changed, refused } = await storeStays(this.#link, page.stays, this.#context, (changing) => {
        this.#addFolios(
          changing.filter(
            ({ checkIn, checkOut }) => checkIn <= today && checkOut >= addDays(today, -FOLIO_DAYS),
          ),
        );
        this.#context.memory.write(progress);
      });
      const stored = new Set(changed.flatMap(({ sourceId, bookingId }) => [sourceId, bookingId]));
      const unreadable = [
        ...progress.unreadable.filter((id) => !stored.has(id)),
        ...page.unreadable,
        ...refused,
      ];
      progress.unreadable = [...new Set(unreadable)].slice(-MAX_UNREADABLE_NAMED);
      this.#hasChanged ||= changed.length > 0;
      progress.position = page.position;
      const begunAt = progress.staysBegunAt ?? this.#context.now;
      progress.staysBegunAt = page.hasMore ? begunAt : null;
      if (!page.hasMore) progress.staysAsOf = page.asOf && page.asOf < begunAt ? page.asOf : begunAt;
      this.#context.memory.write(progress);
      if (!page.hasMore) return true;
    }
    return false;
  }

  /** Every current folio once a business day and when asked, and between those what the PMS says has changed. */
  async #findFolios(): Promise<void> {
    const [progress, { pms, hotel, connection }, { now, database }] = [
      this.#progress,
      this.#link,
      this.#context,
    ];
    const { allFoliosAt, foliosAsOf } = progress;
    if (
      allFoliosAt === null ||
      allFoliosAt < connection.syncAskedAt ||
      businessDate(allFoliosAt, hotel) < this.#today
    ) {
      this.#addFolios(
        await new SyncedStays(database, hotel).current(addDays(this.#today, -FOLIO_DAYS), this.#today),
      );
      Object.assign(progress, { allFoliosAt: now, foliosAsOf: now });
    } else if (pms.changedFolios && foliosAsOf !== null && later(foliosAsOf, FOLIO_POLL_MS) <= now) {
      const changed = await pms.changedFolios(later(foliosAsOf, -FOLIO_OVERLAP_MS));
      if (changed === null) return;
      this.#addFolios(changed.map((sourceId) => ({ sourceId })));
      progress.foliosAsOf = now;
    }
  }

  async #readFolios(): Promise<boolean> {
    const progress = this.#progress;
    const synced = new SyncedStays(this.#context.database, this.#link.hotel);
    // After a failure they go one at a time, and each to the back first, so that a bad one holds up no other.
    const size = progress.lastError && !progress.lastError.isPassing ? 1 : MAX_FOLIOS_AT_ONCE;
    for (let step = 0; step < MAX_STEPS && progress.foliosDue.length > 0; step++) {
      const some = progress.foliosDue.splice(0, size);
      progress.foliosDue.push(...some);
      const folios = await readFolios(this.#link, await synced.bySourceIds(some));
      const planned = await planFolios(this.#link, folios, this.#context);
      if (planned) await commitLinked(SYNC.name, this.#link, planned, this.#context);
      this.#hasChanged ||= planned !== undefined;
      progress.foliosDue.length -= some.length;
      this.#context.memory.write(progress);
    }
    return progress.foliosDue.length === 0;
  }

  #addFolios(stays: readonly { sourceId: string }[]): void {
    this.#progress.foliosDue = [
      ...new Set([...this.#progress.foliosDue, ...stays.map(({ sourceId }) => sourceId)]),
    ];
  }

  async #date({ name }: Kind, asOf: string | null): Promise<void> {
    const { hotel, connection } = this.#link;
    const last = this.#progress.dated[name];
    if (asOf === null || asOf === last) return;
    const isDue =
      last === undefined ||
      last < connection.syncAskedAt ||
      later(last, DATE_EVERY_MS) <= asOf ||
      businessDate(last, hotel) < businessDate(asOf, hotel);
    if (!isDue && !this.#hasChanged) return;
    const changes = [markImported(this.#context.database, name, [hotel.propertyId], asOf)];
    await commitLinked(
      SYNC.name,
      this.#link,
      { facts: { detail: `${name} up to date` }, changes },
      this.#context,
    );
    this.#progress.dated[name] = asOf;
  }
}
