// What is read of Mews's rows. Every other field, card data included, is dropped here.

import { z } from "zod";
import { decimalsOf } from "../../../kernel/money.ts";
import { PmsFailure } from "../http.ts";
import type { List } from "./api.ts";

const id = z.string().min(1).max(64);
const text = z.string().nullish();
const instant = z.iso.datetime({ offset: true }).transform((time) => new Date(time).toISOString());

function list<Row>(operation: string, key: string, row: z.ZodType<Row>): List<Row> {
  return { operation, key, row };
}

/** Gives null for a row that cannot be read, so that it holds up no other. */
function lenient<Row>(operation: string, key: string, row: z.ZodType<Row>): List<Row | null> {
  return list(operation, key, row.nullable().catch(null));
}

export const reservation = z.object({
  Id: id,
  ServiceId: text,
  AccountId: id,
  AccountType: text,
  Number: z.string().min(1),
  State: z.enum(["Inquired", "Requested", "Optional", "Confirmed", "Started", "Processed", "Canceled"]),
  CancellationReason: text,
  UpdatedUtc: instant,
  ScheduledStartUtc: instant,
  ScheduledEndUtc: instant,
  AssignedResourceId: text,
  RequestedResourceCategoryId: text,
  ChannelNumber: text,
  PersonCounts: z.array(z.object({ AgeCategoryId: text, Count: z.int() })).nullish(),
});
export type Reservation = z.output<typeof reservation>;

export const RESERVATIONS = list("reservations/getAll/2023-06-06", "Reservations", z.unknown());

/** Whose a reservation is, which can be read even if the rest cannot. */
export const OWNERS = {
  ...RESERVATIONS,
  row: z.object({
    Id: id,
    AccountId: id,
    State: text.catch(null),
    ScheduledStartUtc: instant.nullable().catch(null),
    ScheduledEndUtc: instant.nullable().catch(null),
  }),
};
export type Owner = z.output<typeof OWNERS.row>;

export const ENTERPRISES = list(
  "enterprises/getAll",
  "Enterprises",
  z.object({ Id: id, Name: z.string(), ChainId: text, TimeZoneIdentifier: z.string(), Pricing: text }),
);

export const CUSTOMERS = lenient(
  "customers/getAll",
  "Customers",
  z.object({
    Id: id,
    FirstName: text,
    LastName: text,
    Email: text,
    Phone: text,
    Classifications: z.array(z.string()).nullish(),
  }),
);
export const COMPANIES = lenient("companies/getAll", "Companies", z.object({ Id: id, Name: z.string() }));
export const ROOMS = lenient("resources/getAll", "Resources", z.object({ Id: id, Name: z.string() }));
export const ROOM_TYPES = lenient(
  "resourceCategories/getAll",
  "ResourceCategories",
  z.object({ Id: id, Names: z.record(z.string(), z.string()) }),
);
export const AGES = lenient(
  "ageCategories/getAll",
  "AgeCategories",
  z.object({ Id: id, Classification: z.string() }),
);
export const NOTES = list(
  "serviceOrderNotes/getAll",
  "ServiceOrderNotes",
  z.object({ ServiceOrderId: id, Text: z.string().catch("") }),
);
export const ORDERS = list(
  "productServiceOrders/getAll",
  "ProductServiceOrders",
  z.object({ Id: id, LinkedReservationId: text }),
);

const amount = z.object({ Currency: z.string(), GrossValue: z.number() });

const entry = z.object({
  Id: id,
  AccountId: text,
  // An amount that cannot be read fails only the stay that it belongs to.
  Amount: amount.nullable().catch(null),
  AccountingState: text,
  Type: text,
  ConsumedUtc: instant.nullish(),
  CreatedUtc: instant.nullish(),
});
export type Entry = z.output<typeof entry>;

const item = entry.extend({
  ServiceOrderId: id,
  ServiceId: text,
  BillingName: text,
  ExternalIdentifier: text,
});
export type Item = z.output<typeof item>;

export const ITEMS = list("orderItems/getAll", "OrderItems", item);
export const PAYMENTS = list("payments/getAll", "Payments", entry.extend({ ReservationId: text }));

/** Rounds, because a hotel may have Mews work out tax more finely than its currency. */
export function grossMinor({ Id, Amount }: Entry, currency: string): number {
  if (Amount?.Currency !== currency)
    throw new PmsFailure("unknown", `Mews's item ${Id} has no amount in ${currency}.`);
  const minor = Math.round(Math.abs(Amount.GrossValue) * 10 ** decimalsOf(currency));
  return Amount.GrossValue < 0 ? 0 - minor : minor;
}
