// Reads reservations. The search gives all that we keep but the notes, which only a reservation's own page has.

import { z } from "zod";
import { toMinor } from "../../../kernel/amounts.ts";
import { localTime } from "../../../kernel/dates.ts";
import { PmsFailure, readRows } from "../http.ts";
import type { PmsConfig, PmsStay } from "../pms.ts";
import { amount, call, isNotFound } from "./gateway.ts";

export interface Found {
  readonly stays: readonly PmsStay[];
  readonly unreadable: readonly string[];
  readonly hasMore: boolean;
  /** Of all its pages. */
  readonly total: number | undefined;
}

const PAGE_SIZE = 200;
const STATUSES = {
  Requested: "pending",
  Waitlisted: "pending",
  Reserved: "confirmed",
  DueIn: "confirmed",
  InHouse: "in_house",
  Walkin: "in_house",
  DueOut: "in_house",
  PendingCheckout: "in_house",
  CheckedOut: "checked_out",
  Cancelled: "cancelled",
  NoShow: "no_show",
} as const;

const text = z.string().nullish();
const ids = z.object({ reservationIdList: z.array(z.object({ id: text, type: text })) });
const name = z.object({ givenName: text, surname: text });
const dates = z.object({ arrivalDate: z.iso.date(), departureDate: z.iso.date() });
const common = ids.extend({
  reservationStatus: z.enum(Object.keys(STATUSES) as (keyof typeof STATUSES)[]),
  lastModifyDateTime: text,
  createDateTime: text,
  roomStay: dates,
});
const extraAmount = amount.optional().catch(undefined);
const summary = common.extend({
  externalReferences: z.array(z.object({ id: text })).nullish(),
  reservationGuest: name.extend({
    email: text,
    phoneNumber: text,
    vip: z.object({ vipCode: text }).nullish(),
  }),
  roomStay: dates.extend({
    roomId: text,
    roomType: text,
    ratePlanCode: text,
    adultCount: z.int().nullish(),
    childCount: z.int().nullish(),
    totalAmount: amount.partial().nullish(),
    rateAmount: extraAmount,
    balance: extraAmount,
    expectedTimes: z.object({ reservationExpectedArrivalTime: text }).nullish(),
  }),
});
const profile = z.object({ customer: z.object({ personName: z.array(name) }).optional() });
const detail = common.extend({
  reservationGuests: z.array(
    z.object({ primary: z.boolean().optional(), profileInfo: z.object({ profile }) }),
  ),
});
const comment = z.object({
  text: z.object({ value: text }).optional(),
  confidential: z.boolean().optional(),
});
const commented = z.looseObject({ comments: z.array(z.object({ comment })).nullish().catch(null) });

const searchAnswer = z.object({
  reservations: z.object({
    reservationInfo: z.array(z.unknown()).default([]),
    hasMore: z.boolean().default(false),
    totalResults: z.number().optional(),
  }),
});
const detailAnswer = z.object({ reservations: z.object({ reservation: z.array(commented).default([]) }) });

function idOf(row: unknown, type = "Reservation"): string | undefined {
  return ids.safeParse(row).data?.reservationIdList.find((each) => each.type === type)?.id ?? undefined;
}

/** Oracle's examples write "2020-01-28 17:22:35.0", which is taken as the hotel's time. */
function instantOf(stamp: string, timeZone: string): string {
  const written = stamp.replace(" ", "T");
  if (/(Z|[+-]\d\d:?\d\d)$/.test(written)) return new Date(written).toISOString();
  const onTheWall = Date.parse(`${written}Z`);
  const offsetAt = (ms: number): number => {
    const instant = new Date(ms).toISOString();
    const { date, time } = localTime(instant, timeZone);
    return Date.parse(`${date}T${time}${instant.slice(16)}`) - ms;
  };
  return new Date(onTheWall - offsetAt(onTheWall - offsetAt(onTheWall))).toISOString();
}

function basicsOf(
  row: z.infer<typeof common>,
  guest: z.infer<typeof name> | undefined,
  timeZone: string,
): PmsStay {
  const required = z.string().min(1);
  return {
    sourceId: required.parse(idOf(row)),
    bookingId: required.parse(idOf(row, "Confirmation")),
    modifiedAt: instantOf(required.parse(row.lastModifyDateTime ?? row.createDateTime), timeZone),
    guestName: required.parse([guest?.givenName, guest?.surname].filter(Boolean).join(" ")),
    checkIn: row.roomStay.arrivalDate,
    checkOut: row.roomStay.departureDate,
    status: STATUSES[row.reservationStatus],
  };
}

function fromSummary(raw: unknown, { currency, timeZone }: PmsConfig): PmsStay {
  const row = summary.parse(raw);
  const { roomStay, reservationGuest: guest } = row;
  // A rate may be in another currency than the hotel's.
  const minor = (given: typeof roomStay.totalAmount): number | null =>
    given?.amount === undefined || (given.currencyCode ?? currency) !== currency
      ? null
      : toMinor(given.amount, currency);
  const arrivalTime = /[ T](\d\d:\d\d)[\d:.]*$/.exec(
    roomStay.expectedTimes?.reservationExpectedArrivalTime ?? "",
  )?.[1];
  const reference = row.externalReferences?.[0]?.id;
  return {
    ...basicsOf(row, guest, timeZone),
    guestEmail: guest.email || null,
    phone: guest.phoneNumber || null,
    isVip: Boolean(guest.vip?.vipCode),
    room: roomStay.roomId || null,
    roomType: roomStay.roomType || null,
    ratePlan: roomStay.ratePlanCode || null,
    adults: roomStay.adultCount ?? null,
    children: roomStay.childCount ?? null,
    totalMinor: minor(roomStay.totalAmount),
    rateMinor: minor(roomStay.rateAmount),
    balanceMinor: minor(roomStay.balance),
    ...(arrivalTime && { arrivalTime }),
    ...(reference && { reference }),
  };
}

export async function search(config: PmsConfig, filters: Readonly<Record<string, string>>): Promise<Found> {
  const answer = await call(config, {
    api: "rsv",
    path: ["reservations"],
    query: { ...filters, searchType: "Any", orderBy: "ArrivalDate", limit: String(PAGE_SIZE) },
    answer: searchAnswer.optional(),
  });
  const { reservationInfo = [], hasMore = false, totalResults } = answer?.reservations ?? {};
  const { good, unreadable } = readRows(
    reservationInfo,
    (row) => fromSummary(row, config),
    (row) => idOf(row, "Confirmation") ?? idOf(row),
  );
  return { stays: good, unreadable, hasMore, total: totalResults };
}

/** undefined if OPERA no longer has it. */
export async function readDetail(
  config: PmsConfig,
  id: string,
): Promise<z.infer<typeof commented> | undefined> {
  const answer = await call(config, {
    api: "rsv",
    path: ["reservations", id],
    query: { fetchInstructions: ["Comments", "Reservation"] },
    answer: detailAnswer.optional(),
  }).catch(async (error: unknown) => {
    if (!isNotFound(error)) throw error;
    // A gateway that is set up wrongly answers 404 too, so the search must agree.
    const { stays, unreadable } = await search(config, { reservationIdList: id });
    if (unreadable.length > 0 || stays.some(({ sourceId }) => sourceId === id)) throw error;
    return undefined;
  });
  return answer?.reservations.reservation[0];
}

export function notesOf({ comments }: z.infer<typeof commented>): string | null {
  const open = (comments ?? []).filter((each) => !each.comment.confidential);
  return open.flatMap((each) => each.comment.text?.value || []).join("\n") || null;
}

export async function readStay(config: PmsConfig, id: string): Promise<PmsStay | null> {
  const raw = await readDetail(config, id);
  if (raw === undefined) return null;
  // The total must be the search's, as in the sync: the reservation's own page counts tax differently.
  const { stays, unreadable } = await search(config, { reservationIdList: id });
  const stay = stays.find(({ sourceId }) => sourceId === id);
  if (stay) return { ...stay, notes: notesOf(raw) };

  const fromDetail = (row: z.infer<typeof detail>): PmsStay => {
    const guest = row.reservationGuests.find(({ primary }) => primary) ?? row.reservationGuests[0];
    return basicsOf(row, guest?.profileInfo.profile.customer?.personName[0], config.timeZone);
  };
  const [basics] = readRows([raw], (row) => fromDetail(detail.parse(row)), idOf).good;
  if (basics === undefined || unreadable.length > 0)
    throw new PmsFailure("unknown", "The PMS's reservation could not be read.");
  return { ...basics, notes: notesOf(raw) };
}
