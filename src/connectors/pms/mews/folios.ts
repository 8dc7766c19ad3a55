// Mews has no folio. One is put together from the reservation's items, the orders linked to it, and its payments.

import { localTime, MINUTE_MS } from "../../../kernel/dates.ts";
import { PmsFailure } from "../http.ts";
import type { FolioLine, PmsConfig } from "../pms.ts";
import { distinct, ifOffered, interval, MAX_INTERVAL_MS, readAll, readByIds, spans } from "./api.ts";
import { type Entry, grossMinor, ITEMS, type Item, ORDERS, OWNERS, type Owner, PAYMENTS } from "./lists.ts";

const OVERLAP_MS = MINUTE_MS;

/** Each order's reservation, or null if it is linked to none. */
type Links = ReadonlyMap<string, string | null>;

export async function readFolios(
  config: PmsConfig,
  sourceIds: readonly string[],
): Promise<Map<string, FolioLine[]>> {
  const inCurrency = { Currency: config.currency };
  const owners = await readByIds(config, OWNERS, "ReservationIds", sourceIds);
  const soon = Date.now() + OVERLAP_MS;
  const ofGuests = await readByIds(
    config,
    ITEMS,
    "AccountIds",
    owners.map(({ AccountId }) => AccountId),
    { ...inCurrency, CreatedUtc: interval(soon - MAX_INTERVAL_MS, soon) },
  );
  // The link finds our posting however old it is, and after staff have moved it to another account.
  const services = [config.settings.service_id, ...ofGuests.map(({ ServiceId }) => ServiceId)];
  const linked = await readLinks(config, "LinkedReservationIds", sourceIds, services);
  const orderIds = new Set([...sourceIds, ...(linked?.keys() ?? [])]);
  const items = await readByIds(config, ITEMS, "ServiceOrderIds", [...orderIds], inCurrency);
  const others = ofGuests.filter(({ ServiceOrderId }) => !orderIds.has(ServiceOrderId));
  const otherLinks = linked && (await readLinksOf(config, others));
  const payments = await ifOffered(readByIds(config, PAYMENTS, "ReservationIds", sourceIds, inCurrency));

  // A guest may have several rooms, and an order linked to none must go to the same one whichever is being read.
  const loose = others.filter(({ ServiceOrderId }) => otherLinks?.get(ServiceOrderId) === null);
  const candidates = (
    await readByIds(
      config,
      OWNERS,
      "AccountIds",
      loose.map(({ AccountId }) => AccountId),
    )
  )
    .filter(({ State }) => State !== "Canceled")
    .toSorted((a, b) => a.Id.localeCompare(b.Id));

  const folios = new Map(sourceIds.map((id): [string, FolioLine[]] => [id, []]));
  function add(stayId: string | null | undefined, entry: Entry & Partial<Item>, isPayment = false): void {
    if (isOnFolio(entry)) folios.get(stayId ?? "")?.push(toLine(config, entry, isPayment));
  }
  for (const item of items) add(linked?.get(item.ServiceOrderId) ?? item.ServiceOrderId, item);
  for (const item of loose)
    add(
      candidates.find((stay) => stay.AccountId === item.AccountId && isDuring(config, item, stay))?.Id,
      item,
    );
  // Without links, a posting could be any of the guest's stays', and to hide it could have it posted twice.
  for (const item of otherLinks === null ? others.filter(({ ExternalIdentifier }) => ExternalIdentifier) : [])
    for (const { Id, AccountId } of owners) if (AccountId === item.AccountId) add(Id, item);
  for (const payment of payments ?? []) add(payment.ReservationId, payment, true);
  return folios;
}

export async function changedFolios(config: PmsConfig, since: string): Promise<string[]> {
  const now = Date.now();
  let items: Item[] = [];
  for (const span of spans(Math.min(Date.parse(since), now) - OVERLAP_MS, now + OVERLAP_MS))
    items = items.concat(await readAll(config, ITEMS, { UpdatedUtc: interval(...span) }));
  items = items.filter((item) => !isComingNight(item));
  const links = await readLinksOf(config, items);
  const unlinked = items.filter(({ ServiceOrderId }) => links === null || links.get(ServiceOrderId) === null);
  const owners = await readByIds(
    config,
    OWNERS,
    "AccountIds",
    unlinked.map(({ AccountId }) => AccountId),
  );
  // What is not a product order is a reservation.
  const direct = items.map(({ ServiceOrderId: id }) => (links?.has(id) ? links.get(id) : links && id));
  return distinct([...direct, ...owners.map(({ Id }) => Id)]);
}

async function readLinks(
  config: PmsConfig,
  name: string,
  ids: readonly string[],
  services: readonly (string | null | undefined)[],
): Promise<Links | null> {
  // Mews lists orders only for services that are named.
  const ServiceIds = distinct(services);
  if (ServiceIds.length === 0) return null;
  const orders = await ifOffered(readByIds(config, ORDERS, name, ids, { ServiceIds }));
  return orders && new Map(orders.map(({ Id, LinkedReservationId }) => [Id, LinkedReservationId ?? null]));
}

function readLinksOf(config: PmsConfig, items: readonly Item[]): Promise<Links | null> {
  return readLinks(
    config,
    "ProductServiceOrderIds",
    items.map((item) => item.ServiceOrderId),
    items.map((item) => item.ServiceId),
  );
}

function isOnFolio(entry: Entry): boolean {
  return (
    entry.AccountingState !== "Canceled" && entry.AccountingState !== "Inactive" && !isComingNight(entry)
  );
}

/** Mews holds every night from the day of booking. As in other systems, a night is on the folio once it is used. */
function isComingNight({ Type, ConsumedUtc }: Entry): boolean {
  return Type === "SpaceOrder" && Date.parse(ConsumedUtc ?? "") > Date.now();
}

function isDuring(
  config: PmsConfig,
  item: Item,
  { ScheduledStartUtc: start, ScheduledEndUtc: end }: Owner,
): boolean {
  if (start === null || end === null) return false;
  const date = dateOf(config, item);
  return localTime(start, config.timeZone).date <= date && date <= localTime(end, config.timeZone).date;
}

function dateOf({ timeZone }: PmsConfig, { Id, ConsumedUtc, CreatedUtc }: Entry): string {
  const instant = ConsumedUtc ?? CreatedUtc;
  if (!instant) throw new PmsFailure("unknown", `Mews's item ${Id} has no date.`);
  return localTime(instant, timeZone).date;
}

function toLine(config: PmsConfig, entry: Entry & Partial<Item>, isPayment: boolean): FolioLine {
  const amountMinor = grossMinor(entry, config.currency);
  const type = amountMinor < 0 ? "credit" : "charge";
  return {
    id: entry.Id,
    date: dateOf(config, entry),
    amountMinor,
    type: isPayment ? "payment" : type,
    code: entry.Type ?? null,
    description: entry.BillingName ?? null,
    reference: entry.ExternalIdentifier ?? null,
  };
}
