import { z } from "zod";
import { allOf } from "../../../engine/feature.ts";
import { ADMINS, defineOperation } from "../../../engine/pipeline/operation.ts";
import type { GroupDatabase } from "../../../engine/store/database.ts";
import { toMinor } from "../../../kernel/amounts.ts";
import {
  addressField,
  currencyField,
  emailField,
  nameField,
  phoneField,
  slugField,
  timeField,
  timeZoneField,
  webAddressField,
} from "../../../kernel/fields.ts";
import { formatAmount, money } from "../../../kernel/money.ts";
import { atField, conflict, invalid, notFound, Refusal } from "../../../kernel/refusal.ts";
import type { Settings } from "../../../kernel/settings.ts";
import { feeLimitAt, journalCapAt, limitsAt, startingValues } from "../limits.ts";
import {
  addProperty,
  blankProperty,
  changeProperty,
  hotelsOf,
  type Property,
  type PropertySettings,
} from "../store/hotels.ts";
import { HotelRemoval } from "../store/removal.ts";
import type { PropertySummary } from "../summaries.ts";

/** null returns a limit to its default. */
const limitField = z.number().min(0).nullable().optional();

const propertyChanges = z.strictObject({
  name: nameField.optional(),
  time_zone: timeZoneField.optional(),
  rooms: z.number().int().min(0).max(100_000).nullable().optional(),
  city: nameField.nullable().optional(),
  address: addressField.nullable().optional(),
  phone: phoneField.nullable().optional(),
  email: emailField.nullable().optional(),
  booking_url: webAddressField.nullable().optional(),
  desk_sees_notes: z.boolean().optional(),
  fee_limit: limitField,
  day_cutoff: timeField.optional(),
  desk_booking_limit: limitField,
  desk_daily_limit: limitField,
  manager_booking_limit: limitField,
  manager_daily_limit: limitField,
  console_only_approvals: z.boolean().optional(),
  pay_on_arrival: z.boolean().optional(),
  point_value: z.number().min(0).optional(),
  vat_percent: z.number().min(0).max(100).multipleOf(0.01).nullable().optional(),
  journal_cap: limitField,
  settlement_lag_days: z.number().int().min(0).max(10).optional(),
});

export const listProperties = defineOperation({
  name: "property.list",
  who: ADMINS,
  route: "GET /properties",
  input: {},
  async run(_, { services, database }) {
    return {
      result: {
        properties: (await hotelsOf(database).all()).map((hotel) => summarise(hotel, services.settings)),
      },
    };
  },
});

export const createProperty = defineOperation({
  name: "property.add",
  who: ADMINS,
  route: "POST /properties",
  status: 201,
  input: {
    ...propertyChanges.shape,
    id: slugField,
    name: nameField,
    time_zone: timeZoneField,
    currency: currencyField,
  },
  async run({ id, currency, ...input }, { services, database, note }) {
    note({ property: id });
    if (await hotelsOf(database).find(id)) throw atField("id", conflict`The hotel ${id} already exists.`);
    const hotel = {
      ...blankProperty(),
      ...startingValues(currency),
      ...toSettings(input, currency),
      propertyId: id,
      name: input.name,
      timeZone: input.time_zone,
      currency,
    };
    return { result: summarise(hotel, services.settings), changes: addProperty(database, hotel) };
  },
});

export const updateProperty = defineOperation({
  name: "property.update",
  who: ADMINS,
  route: "PATCH /properties/:hotel",
  input: { hotel: z.string(), ...propertyChanges.shape },
  async run({ hotel: propertyId, ...input }, { services, database, note }) {
    const hotel = await hotelsOf(database).find(propertyId);
    if (hotel === undefined) throw notFound`There is no hotel ${propertyId} in this group.`;
    note({ property: propertyId });
    const settings = toSettings(input, hotel.currency);
    if (Object.keys(settings).length === 0) throw invalid`Give at least one setting to change.`;
    return {
      result: summarise({ ...hotel, ...settings }, services.settings),
      changes: [changeProperty(database, propertyId, settings)],
      // A credit that was planned under the old limits must not land under the new ones.
      changesAccess: true,
    };
  },
});

/** For a hotel that was added by mistake. Nothing is deleted with it, so one that is in use is refused. */
export const removeProperty = defineOperation({
  name: "property.remove",
  who: ADMINS,
  route: "DELETE /properties/:hotel",
  input: { hotel: z.string() },
  async run({ hotel: propertyId }, { services, database, note }) {
    const hotel = await hotelsOf(database).find(propertyId);
    if (hotel === undefined) throw notFound`There is no hotel ${propertyId} in this group.`;
    note({ property: propertyId });
    const removal = new HotelRemoval(database, propertyId, allOf(services.features, "tables"));
    const obstacles = (await removal.obstacles()).join(", ").replaceAll("_", " ");
    if (obstacles !== "") {
      throw conflict`${hotel.name} cannot be removed, because it still has: ${obstacles}. First undo its imports, remove its policies, disconnect it, take it out of people's roles and revoke the invitations and import keys that name it.`;
    }
    return { result: { id: propertyId, name: hotel.name }, changes: removal.changes(), changesAccess: true };
  },
});

/** Refuses a list that names a hotel the group does not have. */
export async function requireHotels(database: GroupDatabase, propertyIds: readonly string[]): Promise<void> {
  const known = (await hotelsOf(database).all()).map((hotel) => hotel.propertyId);
  const unknown = propertyIds.filter((propertyId) => !known.includes(propertyId));
  if (unknown.length > 0) throw notFound`This group has no hotel ${unknown.join(", ")}.`;
}

/** Only the settings that were given. */
function toSettings(input: z.output<typeof propertyChanges>, currency: string): PropertySettings {
  const minor = (
    name: Extract<keyof typeof input, `${string}_${"limit" | "cap" | "value"}`>,
  ): number | null | undefined => {
    const amount = input[name];
    try {
      return typeof amount === "number" ? toMinor(amount, currency) : amount;
    } catch (error) {
      throw error instanceof Refusal ? atField(name, error) : error;
    }
  };
  const settings = {
    name: input.name,
    timeZone: input.time_zone,
    rooms: input.rooms,
    city: input.city,
    address: input.address,
    phone: input.phone,
    email: input.email,
    bookingUrl: input.booking_url,
    deskSeesNotes: input.desk_sees_notes,
    feeLimitMinor: minor("fee_limit"),
    dayCutoff: input.day_cutoff,
    deskBookingLimitMinor: minor("desk_booking_limit"),
    deskDailyLimitMinor: minor("desk_daily_limit"),
    managerBookingLimitMinor: minor("manager_booking_limit"),
    managerDailyLimitMinor: minor("manager_daily_limit"),
    consoleOnlyApprovals: input.console_only_approvals,
    payOnArrival: input.pay_on_arrival,
    pointValueMinor: minor("point_value") ?? undefined,
    vatBasisPoints: input.vat_percent && Math.round(input.vat_percent * 100),
    journalCapMinor: minor("journal_cap"),
    settlementLagDays: input.settlement_lag_days,
  } satisfies PropertySettings;
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

function summarise(hotel: Property, settings: Settings): PropertySummary {
  const { desk, manager } = limitsAt(hotel, settings.FRONT_DESK_CREDIT_LIMIT);
  const amount = (minor: number): string => formatAmount(money(minor, hotel.currency));
  return {
    id: hotel.propertyId,
    name: hotel.name,
    time_zone: hotel.timeZone,
    currency: hotel.currency,
    rooms: hotel.rooms,
    city: hotel.city,
    address: hotel.address,
    phone: hotel.phone,
    email: hotel.email,
    booking_url: hotel.bookingUrl,
    desk_sees_notes: hotel.deskSeesNotes,
    fee_limit: amount(feeLimitAt(hotel)),
    day_cutoff: hotel.dayCutoff,
    desk_booking_limit: amount(desk.perBookingMinor),
    desk_daily_limit: amount(desk.perDayMinor),
    manager_booking_limit: amount(manager.perBookingMinor),
    manager_daily_limit: amount(manager.perDayMinor),
    console_only_approvals: hotel.consoleOnlyApprovals,
    pay_on_arrival: hotel.payOnArrival,
    point_value: amount(hotel.pointValueMinor),
    vat_percent: hotel.vatBasisPoints && hotel.vatBasisPoints / 100,
    journal_cap: amount(journalCapAt(hotel)),
    settlement_lag_days: hotel.settlementLagDays,
  };
}
