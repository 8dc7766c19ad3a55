// A reservation holds little but ids. These look-ups make stays of a page of them.

import { localTime } from "../../../kernel/dates.ts";
import { PmsFailure, readRows } from "../http.ts";
import type { PmsConfig, PmsStay } from "../pms.ts";
import { ifOffered, readByIds } from "./api.ts";
import { readEnterprise } from "./hotel.ts";
import {
  AGES,
  COMPANIES,
  CUSTOMERS,
  grossMinor,
  ITEMS,
  NOTES,
  RESERVATIONS,
  type Reservation,
  ROOM_TYPES,
  ROOMS,
  reservation,
} from "./lists.ts";

const STATUSES: Readonly<Record<Reservation["State"], PmsStay["status"]>> = {
  Inquired: "pending",
  Requested: "pending",
  Optional: "pending",
  Confirmed: "confirmed",
  Started: "in_house",
  Processed: "checked_out",
  Canceled: "cancelled",
};

type Guest = Pick<PmsStay, "guestName" | "guestEmail" | "phone" | "isVip">;

export function readReservations(rows: readonly unknown[]): { good: Reservation[]; unreadable: string[] } {
  return readRows(
    rows,
    (row) => reservation.parse(row),
    (row) => (row as Partial<Reservation>).Number ?? (row as Partial<Reservation>).Id,
  );
}

export async function readStay(config: PmsConfig, sourceId: string): Promise<PmsStay | null> {
  const rows = await readByIds(config, RESERVATIONS, "ReservationIds", [sourceId]);
  const read = readReservations(rows);
  const { good, unreadable } = await toStays(
    config,
    read.good.filter(({ Id }) => Id === sourceId),
  );
  if (good[0]) return good[0];
  if (read.unreadable.length + unreadable.length === 0) return null;
  throw new PmsFailure("unknown", "The reservation in Mews could not be read.");
}

export async function toStays(
  config: PmsConfig,
  rows: readonly Reservation[],
): Promise<{ good: PmsStay[]; unreadable: string[] }> {
  if (rows.length === 0) return { good: [], unreadable: [] };
  const { currency, timeZone } = config;
  const ids = rows.map(({ Id }) => Id);
  const services = rows.map(({ ServiceId }) => ServiceId);
  const guests = await readGuests(config, rows);
  const roomIds = rows.map((row) => row.AssignedResourceId);
  const rooms = byId(
    await ifOffered(
      readByIds(config, ROOMS, "ResourceIds", roomIds, { Extent: { Resources: true, Inactive: true } }),
    ),
  );
  const roomTypes = byId(await ifOffered(readByIds(config, ROOM_TYPES, "ServiceIds", services)));
  const ages = byId(await ifOffered(readByIds(config, AGES, "ServiceIds", services)));
  const notes = await ifOffered(readByIds(config, NOTES, "ServiceOrderIds", ids));
  const notesOf = Map.groupBy(notes ?? [], (note) => note.ServiceOrderId);
  const items = await readByIds(config, ITEMS, "ServiceOrderIds", ids, { Currency: currency });
  const itemsOf = Map.groupBy(items, (item) => item.ServiceOrderId);

  function toStay(row: Reservation): PmsStay {
    const guest = guests.get(row.AccountId);
    if (!guest?.guestName) throw new Error("The reservation's guest has no name.");
    const room = row.AssignedResourceId ? rooms.get(row.AssignedResourceId)?.Name : null;
    const names = roomTypes.get(row.RequestedResourceCategoryId)?.Names ?? {};
    const roomType = names["en-US"] ?? names["en-GB"] ?? Object.values(names)[0];
    const people = (kind: string): number =>
      (row.PersonCounts ?? [])
        .filter(({ AgeCategoryId }) => ages.get(AgeCategoryId)?.Classification === kind)
        .reduce((sum, { Count }) => sum + Count, 0);
    const noted = (notesOf.get(row.Id) ?? []).map(({ Text }) => Text).reverse();
    const isNoShow = row.State === "Canceled" && row.CancellationReason === "NoShow";
    return {
      sourceId: row.Id,
      modifiedAt: row.UpdatedUtc,
      bookingId: row.Number,
      checkIn: localTime(row.ScheduledStartUtc, timeZone).date,
      checkOut: localTime(row.ScheduledEndUtc, timeZone).date,
      status: isNoShow ? "no_show" : STATUSES[row.State],
      reference: row.ChannelNumber || null,
      ...guest,
      ...(room !== undefined && { room }),
      ...(roomType !== undefined && { roomType }),
      ...(people("Adult") + people("Child") > 0 && { adults: people("Adult"), children: people("Child") }),
      ...(notes !== null && { notes: noted.join("\n") || null }),
      // The items of an optional reservation are inactive, and are still its price.
      totalMinor:
        itemsOf
          .get(row.Id)
          ?.filter(({ AccountingState }) => AccountingState !== "Canceled")
          .reduce((sum, item) => sum + grossMinor(item, currency), 0) ?? null,
    };
  }
  return readRows(rows, toStay, (row) => row.Number);
}

async function readGuests(config: PmsConfig, rows: readonly Reservation[]): Promise<Map<string, Guest>> {
  // A portfolio's token needs the chain.
  const { ChainId } = await readEnterprise(config);
  const chain = { ChainIds: ChainId ? [ChainId] : undefined };
  const accounts = (isCompany: boolean): string[] =>
    rows.filter(({ AccountType }) => (AccountType === "Company") === isCompany).map((row) => row.AccountId);
  const customers = await readByIds(config, CUSTOMERS, "CustomerIds", accounts(false), {
    ...chain,
    Extent: { Customers: true, Addresses: false },
  });
  const companies = await ifOffered(readByIds(config, COMPANIES, "Ids", accounts(true), chain));

  const guests = new Map<string, Guest>();
  for (const { Id, Name } of byId(companies).values()) guests.set(Id, { guestName: Name });
  for (const { Id, FirstName, LastName, Email, Phone, Classifications } of byId(customers).values())
    guests.set(Id, {
      guestName: `${FirstName ?? ""} ${LastName ?? ""}`.trim(),
      guestEmail: Email || null,
      phone: Phone || null,
      ...(Classifications && { isVip: Classifications.includes("VeryImportant") }),
    });
  return guests;
}

function byId<Row extends { Id: string }>(
  rows: readonly (Row | null)[] | null,
): Map<string | null | undefined, Row> {
  return new Map(rows?.flatMap((row) => (row ? [[row.Id, row] as const] : [])));
}
