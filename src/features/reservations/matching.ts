// How a row of a file or a PMS connection is known for a stay that was booked here.

import type { Feature } from "../../engine/feature.ts";
import type { CheckedRow } from "../../engine/importing/chunks.ts";
import type { Identified, ImportRule } from "../../engine/importing/kind.ts";
import type { Tally } from "../../engine/importing/report.ts";
import { ImportedTable } from "../../engine/importing/store.ts";
import type { Values } from "../../engine/importing/values.ts";
import type { GroupDatabase } from "../../engine/store/database.ts";
import type { Scope } from "../../engine/store/scope.ts";
import type { BookingRef } from "../../kernel/caller.ts";
import { invalid } from "../../kernel/refusal.ts";
import { type Booking, Bookings, bookingsKind } from "../bookings/index.ts";
import { Credits } from "../credits/index.ts";
import { type HotelRequest, Requests } from "../requests/index.ts";
import { keptPaymentItems } from "./changes/kept-payment.ts";
import { itemOn } from "./confirm.ts";
import { importScope, MADE_HERE_FACTS, type MadeHere, type PmsLink, PmsLinks } from "./store/pms-links.ts";

interface Match {
  readonly row: number;
  readonly ours: MadeHere;
  readonly link: PmsLink;
}

export const matchBookingsMadeHere: ImportRule = {
  kind: bookingsKind,
  facts: MADE_HERE_FACTS,
  checkChange(before) {
    if (before.is_journey)
      throw invalid`booking_id: this journey was booked here, so an import cannot change it`;
    if (before.is_unlinked && isHold(before.status))
      throw invalid`booking_id: this booking was made here and never confirmed, so an import cannot change it`;
    return undefined;
  },
  identify: identifyStays,
};

/** For a kind whose rows name a booking, such as folio lines. */
export async function underOurBookingIds(
  rows: readonly CheckedRow[],
  database: GroupDatabase,
): Promise<Identified> {
  const named = new Map(
    rows.flatMap(({ record }) =>
      record.booking_id ? [[keyOfStay(refIn(record)), refIn(record)] as const] : [],
    ),
  );
  const ourIdOf = await new PmsLinks(importScope(database)).ourIds([...named.values()]);
  return {
    rows: rows.map(({ row, record }) => ({
      row,
      record: record.booking_id ? { ...record, booking_id: ourIdOf(refIn(record)) } : record,
    })),
  };
}

async function identifyStays(
  rows: readonly CheckedRow[],
  database: GroupDatabase,
  tally: Tally,
  features: readonly Feature[],
): Promise<Identified> {
  const now = new Date().toISOString();
  const scope = importScope(database, now);
  const links = new PmsLinks(scope);
  const known = await links.madeHere(rows.flatMap(({ record }) => [refIn(record), ...referredTo(record)]));
  if (known.length === 0) return { rows };

  const matches = matchRows(rows, known, tally);
  const copies = await new ImportedTable(database, bookingsKind).matching(
    [...matches.values()].flatMap(({ link }) =>
      link.pmsBookingId === link.bookingId
        ? []
        : { property: link.propertyId, booking_id: link.pmsBookingId },
    ),
  );
  const copyOf = ({ link }: Match): Values | undefined =>
    copies.find((copy) => copy.property === link.propertyId && copy.booking_id === link.pmsBookingId);
  const records = new Map(
    rows.map(({ row, record }) => {
      const match = matches.get(row);
      return [row, match ? asOurs(record, match.link, copyOf(match)) : record];
    }),
  );
  const isNew = ({ ours, link }: Match): boolean => ours.pmsBookingId !== link.pmsBookingId;
  const crossed = [...matches.values()].filter(
    ({ row, ours }) =>
      ours.pmsBookingId === null && ours.status === "cancelled" && records.get(row)?.status !== "cancelled",
  );
  const cancelled =
    crossed.length === 0 ? [] : await new Bookings(scope).findAll(crossed.map(({ link }) => link));
  const calledOff = [...matches.values()].filter(
    ({ row, ours }) =>
      ours.receivedMinor > 0 && ours.status !== "cancelled" && records.get(row)?.status === "cancelled",
  );
  const kept = await keptOn(calledOff, scope, now);
  const isRejected = (row: number): boolean => tally.rejected.some((remark) => remark.row === row);

  return {
    rows: [...records].flatMap(([row, record]) => (isRejected(row) ? [] : { row, record })),
    around(writes) {
      const taken = [...matches.values()].filter(({ row }) => !isRejected(row));
      const joined = taken.filter((match) => isNew(match) || copyOf(match));
      const moved = taken.filter(({ row, ours }) => records.get(row)?.check_out !== ours.endsOn);
      const linksOf = (some: readonly Match[]): PmsLink[] => some.map(({ link }) => link);
      const dated = moved.length > 0 ? [links.followDates(linksOf(moved))] : [];
      const toDecide = kept.filter(({ match }) => !isRejected(match.row));
      if (joined.length === 0 && toDecide.length === 0) return [...writes, ...dated];
      const read = [...new Set([...joined, ...toDecide.map(({ match }) => match)])].flatMap((match) => {
        const copy = copyOf(match);
        return [match.ours, ...(copy ? [{ ...refIn(copy), revision: Number(copy.revision) }] : [])];
      });
      return [
        links.allUnchanged(read),
        ...writes,
        ...links.link(linksOf(joined)),
        links.markEntered(linksOf(joined)),
        ...links.absorb(linksOf(joined.filter(copyOf)), features),
        ...dated,
        ...cancelled
          .filter((booking) => joined.some(({ link }) => keyOfStay(link) === keyOfStay(booking)))
          .flatMap((booking) => new Requests({ scope, features }).add(lateCancellation(booking, now))),
        ...toDecide.flatMap(({ item }) => new Requests({ scope, features }).add(item)),
      ];
    },
  };
}

/** The items for those of these stays on which the hotel still has money. */
async function keptOn(
  matches: readonly Match[],
  scope: Scope,
  now: string,
): Promise<{ match: Match; item: HotelRequest }[]> {
  if (matches.length === 0) return [];
  const bookings = await new Bookings(scope).findAll(matches.map(({ link }) => link));
  const sums = await new Credits(scope).soFarOnEach(bookings, now);
  return sums.flatMap(({ booking, soFar }) =>
    matches
      .filter(({ link }) => keyOfStay(link) === keyOfStay(booking))
      .flatMap((match) =>
        keptPaymentItems(booking, match.ours.receivedMinor - soFar.refundedMinor, now).map((item) => ({
          match,
          item,
        })),
      ),
  );
}

/** By row. A stay goes to one row only, and first to the one that it is tied to already. */
function matchRows(
  rows: readonly CheckedRow[],
  known: readonly MadeHere[],
  tally: Tally,
): Map<number, Match> {
  const byOurId = new Map(known.map((ours) => [keyOfStay(ours), ours]));
  const byPmsId = new Map(
    known.map((ours) => [keyOfStay({ ...ours, bookingId: ours.pmsBookingId ?? "" }), ours]),
  );
  const matches = new Map<number, Match>();
  const claimed = new Set<MadeHere>();
  const claim = (row: number, ours: MadeHere, pmsBookingId: string): void => {
    const { propertyId, bookingId } = ours;
    matches.set(row, { row, ours, link: { propertyId, bookingId, pmsBookingId } });
    claimed.add(ours);
  };

  for (const { row, record } of rows) {
    const ours = byPmsId.get(keyOfStay(refIn(record)));
    if (ours) claim(row, ours, String(record.booking_id));
  }
  for (const { row, record } of rows.filter((one) => !matches.has(one.row))) {
    const sameId = byOurId.get(keyOfStay(refIn(record)));
    const ours =
      sameId ??
      referredTo(record)
        .map((ref) => byOurId.get(keyOfStay(ref)))
        .find(Boolean);
    if (ours?.kind !== "stay" || (ours.pmsBookingId === null && isHold(ours.status))) continue;
    if (sameId && claimed.has(ours)) {
      tally.rejected.push({ row, reason: "booking_id: another row is the same stay" });
    } else if (sameId) claim(row, ours, ours.pmsBookingId ?? ours.bookingId);
    else if (!claimed.has(ours) && [null, ours.bookingId].includes(ours.pmsBookingId)) {
      claim(row, ours, String(record.booking_id));
    } else {
      const reason = `reference: ${ours.bookingId} is already another booking of the PMS, so this one counts by itself`;
      tally.warnings.push({ row, reason });
    }
  }
  return matches;
}

/** The email stays, since the guest's access and points hang on it. So does a total that the PMS leaves blank. */
function asOurs(record: Values, { bookingId, pmsBookingId }: PmsLink, copy: Values | undefined): Values {
  const copied = Object.entries(copy ?? {}).filter(
    ([name, value]) => name in bookingsKind.columns && value !== null,
  );
  const taken = Object.entries({ ...Object.fromEntries(copied), ...record }).filter(
    ([name, value]) => name !== "guest_email" && (name !== "total" || value !== null),
  );
  const reference: Values = pmsBookingId === bookingId ? {} : { reference: pmsBookingId };
  return { ...Object.fromEntries(taken), ...reference, booking_id: bookingId };
}

/** It was cancelled here while someone was entering it there. The item also keeps it cancelled here. */
function lateCancellation(booking: Booking, now: string): HotelRequest {
  return itemOn(
    booking,
    "cancellation",
    `${booking.bookingId} was cancelled here, and the PMS has it all the same.`,
    now,
  );
}

function referredTo(record: Values): BookingRef[] {
  const ids =
    String(record.reference ?? "")
      .toUpperCase()
      .match(/\bBK-[0-9A-Z]+/g) ?? [];
  return ids.map((bookingId) => ({ propertyId: String(record.property), bookingId }));
}

function refIn(record: Values): BookingRef {
  return { propertyId: String(record.property), bookingId: String(record.booking_id) };
}

function keyOfStay({ propertyId, bookingId }: BookingRef): string {
  return `${propertyId} ${bookingId}`;
}

function isHold(status: unknown): boolean {
  return status === "pending" || status === "lapsed";
}
