// From the PMS's stays to our bookings, by the way that files take.
import type { PmsStay } from "../../../connectors/pms/pms.ts";
import { maskCards } from "../../../engine/guard/cards.ts";
import { kindNamed } from "../../../engine/importing/define.ts";
import type { Kind } from "../../../engine/importing/kind.ts";
import type { Cells } from "../../../engine/importing/records.ts";
import { describeTally } from "../../../engine/importing/report.ts";
import type { JobContext } from "../../../engine/jobs/job.ts";
import { formatAmount, money } from "../../../kernel/money.ts";
import { bookingsKind } from "../../bookings/index.ts";
import type { Property } from "../../hotels/index.ts";
import { planRows } from "../../imports/index.ts";
import { PmsLinks } from "../../reservations/index.ts";
import { commitLinked, type Link } from "../link.ts";
import { SYNC } from "../names.ts";
import { SyncedStays } from "../store/stays.ts";
import { readableCells } from "./cells.ts";

/** With the longest notes, this many still fit in one of D1's parameters. */
const STAYS_PER_COMMIT = 150;
const MAX_NOTES_CHARACTERS = 4000;

export interface StoredStays {
  /** Those that were new, or newer than our copy. */
  readonly changed: PmsStay[];
  readonly refused: string[];
}

/** Is told before the commit, since after it a stay no longer looks changed to a step that is repeated. */
type BeforeCommit = (changing: readonly PmsStay[]) => void;

export async function storeStays(
  link: Link,
  stays: readonly PmsStay[],
  context: JobContext,
  beforeCommit: BeforeCommit,
): Promise<StoredStays> {
  const inOrder = stays.toSorted((a, b) => a.modifiedAt.localeCompare(b.modifiedAt));
  const latest = [...new Map(inOrder.map((stay) => [stay.bookingId, stay])).values()];
  const stored: StoredStays = { changed: [], refused: [] };
  for (let start = 0; start < latest.length; start += STAYS_PER_COMMIT) {
    const { changed, refused } = await storeSome(
      link,
      latest.slice(start, start + STAYS_PER_COMMIT),
      context,
      beforeCommit,
    );
    stored.changed.push(...changed);
    stored.refused.push(...refused);
  }
  return stored;
}

async function storeSome(
  link: Link,
  stays: readonly PmsStay[],
  context: JobContext,
  beforeCommit: BeforeCommit,
): Promise<StoredStays> {
  const { hotel } = link;
  const synced = new SyncedStays(context.database, hotel);
  const ourIdOf = await new PmsLinks(context.scope).ourIds(
    stays.map(({ bookingId }) => ({ propertyId: hotel.propertyId, bookingId })),
  );
  const idOf = ({ bookingId }: PmsStay): string => ourIdOf({ propertyId: hotel.propertyId, bookingId });
  const copies = await synced.byBookingIds(stays.map(idOf));
  const times = new Map(copies.map(({ bookingId, modifiedAt }) => [bookingId, modifiedAt]));
  const copiedAt = new Map(stays.map((stay) => [stay.bookingId, times.get(idOf(stay))]));
  // One of the same moment is still compared, since a PMS may change a total and leave the time.
  const current = stays.filter(({ bookingId, modifiedAt }) => modifiedAt >= (copiedAt.get(bookingId) ?? ""));
  if (current.length === 0) return { changed: [], refused: [] };

  const kind = syncedKind(context);
  const rows = current.map((stay, row) => ({ row, cells: cellsOf(kind, stay, hotel) }));
  const { tally, checked, changes, changesAccess } = await planRows(
    context.database,
    kind,
    rows,
    new Map([[hotel.propertyId, hotel]]),
  );
  const isRefused = (row: number): boolean => tally.rejected.some((remark) => remark.row === row);
  const changed = current.filter(
    (stay, row) => !isRefused(row) && stay.modifiedAt !== copiedAt.get(stay.bookingId),
  );
  if (changes.length > 0 || changed.length > 0) {
    beforeCommit(changed);
    const storedAs = new Map(checked.map(({ row, record }) => [current[row], String(record.booking_id)]));
    const sources = changed.map((stay) => ({ ...stay, bookingId: storedAs.get(stay) ?? stay.bookingId }));
    const facts = { detail: `bookings: ${describeTally(tally)}`, count: current.length };
    await commitLinked(
      SYNC.name,
      link,
      { facts, changes: [...changes, synced.tie(sources)], changesAccess },
      context,
    );
  }
  return { changed, refused: current.filter((_, row) => isRefused(row)).map(({ bookingId }) => bookingId) };
}

/** The rules against a file's mistakes do not hold for the record that a booking is a copy of. */
function syncedKind({ services }: JobContext): Kind {
  const kind = kindNamed(services.features, bookingsKind.name);
  return {
    ...kind,
    admit: (before, record) => bookingsKind.admit?.(before, record) ?? record,
    checkChange: (before, after) => (before.synced ? undefined : kind.checkChange?.(before, after)),
  };
}

function cellsOf(kind: Kind, stay: PmsStay, hotel: Property): Cells {
  const amount = (minor: number | null | undefined): string | null | undefined =>
    typeof minor === "number" ? formatAmount(money(minor, hotel.currency)) : minor;
  return readableCells(kind, hotel, {
    booking_id: stay.bookingId,
    guest_name: stay.guestName.trim().slice(0, 200) || "(no name)",
    check_in: stay.checkIn,
    check_out: stay.checkOut,
    status: stay.status,
    guest_email: stay.guestEmail,
    phone: stay.phone,
    room_type: stay.roomType,
    room: stay.room,
    adults: stay.adults,
    children: stay.children,
    rate: amount(stay.rateMinor),
    total: amount(stay.totalMinor),
    rate_plan: stay.ratePlan,
    arrival_time: stay.arrivalTime,
    vip: typeof stay.isVip === "boolean" ? String(stay.isVip) : stay.isVip,
    balance: amount(stay.balanceMinor),
    reference: stay.reference && maskCards(stay.reference),
    notes: stay.notes && maskCards(stay.notes).slice(0, MAX_NOTES_CHARACTERS),
  });
}
