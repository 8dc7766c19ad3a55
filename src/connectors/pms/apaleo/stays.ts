// Apaleo's reservations as our stays.

import { z } from "zod";
import { DAY_MS, later, localTime } from "../../../kernel/dates.ts";
import { PmsFailure, readRows } from "../http.ts";
import type { PmsConfig, PmsStay } from "../pms.ts";
import { amount, call, instant, isNotOffered, minorOf, readAll, wholeSeconds } from "./api.ts";

/** Before any reservation in Apaleo. */
export const BEGINNING = "2010-01-01T00:00:00Z";

const STATUSES = {
  Confirmed: "confirmed",
  InHouse: "in_house",
  CheckedOut: "checked_out",
  Canceled: "cancelled",
  NoShow: "no_show",
} as const;

const text = z.string().nullish();
const named = z
  .object({ id: text, code: text, name: text })
  .nullish()
  .transform((value) => value?.name ?? value?.code ?? value?.id ?? null);

const identified = z.object({ id: z.string().min(1), property: z.object({ id: text }).nullish() });
const reservation = identified.extend({
  status: z.enum(Object.keys(STATUSES) as (keyof typeof STATUSES)[]),
  modified: instant,
  arrival: instant,
  departure: instant,
  primaryGuest: z.object({ firstName: text, lastName: text, email: text, phone: text }).nullish(),
  unit: named,
  unitGroup: named,
  ratePlan: named,
  adults: z.int().nullish(),
  childrenAges: z.array(z.unknown()).nullish(),
  totalGrossAmount: amount.nullish(),
  balance: amount.nullish(),
  externalCode: text,
  comment: text,
  guestComment: text,
});

function stayOf(row: unknown, { timeZone, currency }: PmsConfig): PmsStay {
  const read = reservation.parse(row);
  const guest = read.primaryGuest;
  const arrival = localTime(read.arrival, timeZone);
  return {
    sourceId: read.id,
    bookingId: read.id,
    modifiedAt: read.modified,
    status: STATUSES[read.status],
    guestName: [guest?.firstName, guest?.lastName].filter(Boolean).join(" ") || "Unnamed guest",
    guestEmail: guest?.email || null,
    phone: guest?.phone || null,
    checkIn: arrival.date,
    checkOut: localTime(read.departure, timeZone).date,
    arrivalTime: arrival.time,
    room: read.unit,
    roomType: read.unitGroup,
    ratePlan: read.ratePlan,
    adults: read.adults ?? null,
    children: read.childrenAges?.length ?? 0,
    totalMinor: read.totalGrossAmount ? minorOf(read.totalGrossAmount, currency) : null,
    // Apaleo's balance is negative while the guest owes.
    balanceMinor: read.balance ? minorOf(read.balance, currency, -1) : null,
    reference: read.externalCode || null,
    notes: [read.comment, read.guestComment].filter(Boolean).join("\n") || null,
  };
}

function identityOf(row: unknown): z.output<typeof identified> | undefined {
  return identified.safeParse(row).data;
}

/** One token opens every hotel of an account, so a row that names another is left out. */
export function staysIn(
  rows: readonly unknown[],
  config: PmsConfig,
): { good: PmsStay[]; unreadable: string[] } {
  return readRows(
    rows.filter((row) => (identityOf(row)?.property?.id ?? config.hotelCode) === config.hotelCode),
    (row) => stayOf(row, config),
    (row) => identityOf(row)?.id,
  );
}

export async function readStay(config: PmsConfig, id: string): Promise<PmsStay | null> {
  const rows = await call(config, `/booking/v1/reservations/${encodeURIComponent(id)}`, {
    answer: z.unknown(),
  }).then(
    (row) => [row],
    async (error: unknown) => {
      if (!isNotOffered(error)) throw error;
      // A 404 may also mean that the path is not served, so the list has the last word.
      const found = await readAll(config, "reservations", z.unknown(), {
        propertyIds: config.hotelCode,
        textSearch: id,
        dateFilter: "Modification",
        from: BEGINNING,
        to: endOfChanges(),
      });
      return found.filter((row) => identityOf(row)?.id === id);
    },
  );
  const { good, unreadable } = staysIn(rows, config);
  if (unreadable.length > 0) throw new PmsFailure("unknown", `Apaleo's reservation ${id} could not be read.`);
  return good[0] ?? null;
}

/** A day ahead, in case Apaleo's clock is ahead of ours. */
export function endOfChanges(): string {
  return wholeSeconds(later(new Date().toISOString(), DAY_MS));
}
