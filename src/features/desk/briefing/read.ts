// One hotel's day, for the briefing and the Today page alike.

import { allOf } from "../../../engine/feature.ts";
import { type MarkedText, marked } from "../../../engine/guard/marks.ts";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { addDays, businessDate } from "../../../kernel/dates.ts";
import { money as inCurrency } from "../../../kernel/money.ts";
import { MAX_PAGE_SIZE, type Page } from "../../../kernel/paging.ts";
import { say } from "../../../kernel/sentence.ts";
import { type Booking, notesFor, type StayView } from "../../bookings/index.ts";
import { checksBefore } from "../../finance/index.ts";
import { Properties, type Property } from "../../hotels/index.ts";
import {
  type HotelRequest,
  idsOf,
  isMoney,
  kindOf,
  type NamedRequest,
  Requests,
} from "../../requests/index.ts";
import { BookingSearch } from "../store/search.ts";
import { nextStepOn, periodsAt, requestRows } from "../tools/request-rows.ts";
import type { DayValues, StayValues, WaitingValues } from "./fields.ts";

/** Of arrivals, and again of departures. */
const MAX_STAYS = 400;
/** Of money, and again of services. */
const MAX_WAITING = 10;
/** Of a stay's staff notes, and again of its requests. */
const MAX_LATEST = 3;
const WEEK_DAYS = 7;
const STAFF_NOTE = "Staff note:";

export async function readDay(
  hotel: Property,
  asked: string | undefined,
  context: ToolContext,
): Promise<DayValues & { readonly shown: readonly Booking[] }> {
  const { scope, now, features, caller } = context;
  const date = asked ?? businessDate(now, hotel);
  const { propertyId } = hotel;
  const stays = (view: StayView, limit: number): Promise<Page<Booking>> =>
    new BookingSearch(scope).search({ view, date, hotels: [hotel] }, { limit });
  const requests = new Requests(context);
  const waitingFor = (wantsMoney: boolean): Promise<Page<NamedRequest>> => {
    const kinds = idsOf(allOf(features, "requestKinds").filter((kind) => isMoney(kind) === wantsMoney));
    return requests.list({ state: "waiting", kinds, propertyId, oldestFirst: true }, { limit: MAX_WAITING });
  };
  const [arrivals, departures, inHouse, money, services, toPost, asOf] = await Promise.all([
    stays("arrivals", MAX_STAYS),
    stays("departures", MAX_STAYS),
    stays("in_house", 1),
    waitingFor(true),
    waitingFor(false),
    requests.list({ state: "granted", propertyId }, { limit: MAX_PAGE_SIZE }),
    new Properties(scope).asOf(hotel, "bookings"),
  ]);

  const shown = [...arrivals.items, ...departures.items];
  const asks = shown.length > 0 ? await requests.onBookings(shown) : [];
  const urgent = await urgentAmong(toPost, propertyId, context);
  const [moneyRows, serviceRows] = await Promise.all([
    waitingRows([...urgent, ...money.items], context),
    waitingRows(services.items, context),
  ]);
  const isManager = caller.role === "manager";
  const rowsOf = (page: Page<Booking>, isArrival: boolean): StayValues[] =>
    page.items
      .map((booking) => stayValues(booking, isArrival, asks, context))
      .sort((a, b) => weightOf(b) - weightOf(a) || a.guest_name.localeCompare(b.guest_name));
  return {
    property: propertyId,
    name: hotel.name,
    date,
    counts: {
      arrivals: arrivals.totalCount,
      departures: departures.totalCount,
      in_house: inHouse.totalCount,
      waiting: money.totalCount + services.totalCount,
      to_post: toPost.totalCount,
    },
    arrivals: rowsOf(arrivals, true),
    departures: rowsOf(departures, false),
    waiting: isManager ? serviceRows : [...serviceRows, ...moneyRows],
    needs_you: isManager ? moneyRows : [],
    ...(isManager
      ? await managersPart(hotel, date, context)
      : { failed_checks: [], open_earlier: [], unchecked: [], credits_this_week: null }),
    as_of: asOf,
    shown,
  };
}

/** What on the to-post list must not wait its turn. A long list hides none of the kinds that can be urgent. */
async function urgentAmong(
  toPost: Page<NamedRequest>,
  propertyId: string,
  context: ToolContext,
): Promise<NamedRequest[]> {
  const kinds = idsOf(
    allOf(context.features, "requestKinds").filter((kind) => kind.isUrgent || kind.whenReturned),
  );
  const more =
    toPost.totalCount > toPost.items.length
      ? (await new Requests(context).list({ state: "granted", kinds, propertyId }, { limit: MAX_PAGE_SIZE }))
          .items
      : [];
  const byId = new Map([...toPost.items, ...more].map((request) => [request.requestId, request]));
  return [...byId.values()].filter(
    (request) => request.posting === "held" || nextStepOn(request, context) !== null,
  );
}

/** Notes weigh most, since that is where an allergy is. */
function weightOf({ has_notes, special, owes }: StayValues): number {
  return has_notes || special.some(({ text }) => text.startsWith(STAFF_NOTE))
    ? 2
    : Number(special.length > 0 || owes !== null);
}

function stayValues(
  booking: Booking,
  isArrival: boolean,
  asks: readonly HotelRequest[],
  context: ToolContext,
): StayValues {
  const { bookingId, arrivalTime, children, balanceMinor, hotel } = booking;
  const services = asks.filter(
    (ask) =>
      ask.bookingId === bookingId &&
      ["PENDING", "done"].includes(ask.status) &&
      ask.kind !== "other" &&
      !isMoney(kindOf(ask, context)),
  );
  const staffNotes = booking.staffNotes ?? [];
  const special = [
    booking.isVip && "VIP",
    isArrival && arrivalTime !== null && labelled("Arrives", arrivalTime),
    isArrival && Boolean(children) && `Children: ${children}`,

    ...services
      .slice(-MAX_LATEST)
      .map(
        (ask) =>
          `${kindOf(ask, context).name}${ask.particulars?.time ? ` at ${ask.particulars.time}` : ""}: ${ask.status === "done" ? "agreed" : "waiting"}`,
      ),
    Boolean(booking.notes) &&
      labelled("Notes:", notesFor(booking, context) ?? "ask a manager, or see the PMS"),
    ...staffNotes.slice(-MAX_LATEST).map(({ text }) => labelled(STAFF_NOTE, text)),
    staffNotes.length > MAX_LATEST &&
      `Earlier staff notes, on the booking: ${staffNotes.length - MAX_LATEST}`,
  ];
  return {
    booking_id: bookingId,
    guest_name: booking.guestName,
    room: booking.room,
    status: booking.status,
    has_notes: Boolean(booking.notes),
    owes: balanceMinor && balanceMinor > 0 ? inCurrency(balanceMinor, hotel.currency) : null,
    special: special.flatMap((part) => (typeof part === "string" ? { text: part, spans: [] } : part || [])),
  };
}

/** The text is judged by itself, as it is everywhere else, and not with our label before it. */
function labelled(label: string, words: string): MarkedText {
  const shift = label.length + 1;
  return {
    text: `${label} ${words}`,
    spans: marked(words).spans.map((span) => ({ ...span, start: span.start + shift, end: span.end + shift })),
  };
}

async function waitingRows(
  requests: readonly NamedRequest[],
  context: ToolContext,
): Promise<WaitingValues[]> {
  const rows = await requestRows(requests, context);
  return rows.map((row) => ({
    ...row,
    why_waiting: row.why_waiting ?? row.next_step ?? say`${row.posting_failure ?? ""} A manager must decide.`,
  }));
}

async function managersPart(
  hotel: Property,
  date: string,
  context: ToolContext,
): Promise<Pick<DayValues, "failed_checks" | "open_earlier" | "unchecked" | "credits_this_week">> {
  const week = {
    kinds: ["credit"],
    propertyId: hotel.propertyId,
    periods: periodsAt([hotel], addDays(date, 1 - WEEK_DAYS), date),
  };
  const [checks, [credits]] = await Promise.all([
    checksBefore(hotel, date, context),
    new Requests(context).sums(week),
  ]);
  return {
    failed_checks: checks.filter(({ status }) => status === "fail"),
    open_earlier: checks.flatMap(({ check, date, open_earlier }) =>
      open_earlier ? [{ check, date, ...open_earlier }] : [],
    ),
    unchecked: checks
      .filter(({ status }) => status === "no_data" || status === "stale")
      .map(({ check }) => check),
    credits_this_week: {
      count: credits?.count ?? 0,
      amount: inCurrency(credits?.grantedMinor ?? 0, hotel.currency),
    },
  };
}
