// A month of books in which everything adds up, for the hotels beside the story's. Few rows, so that they load quickly.

import type { Cells } from "../../engine/importing/records.ts";
import { datesEndingOn, monthOf, weekdayOf } from "../../kernel/dates.ts";
import { type Books, DAYS, dayNumber, diceFor, together } from "./books.ts";
import { paidOut } from "./processor.ts";

/** Amounts are in dollars. */
export interface CleanHotel {
  readonly property: string;
  readonly outlet: string;
  readonly supplier: string;
  readonly rooms: number;
  readonly usualRate: number;
}

/** A card payment that the PMS has from elsewhere in the demo, and that the processor must therefore report. */
export interface DeskPayment {
  readonly date: string;
  readonly dollars: number;
}

export const CLEAN_HOTELS: readonly CleanHotel[] = [
  {
    property: "beach-resort",
    outlet: "Beach Grill",
    supplier: "Biscayne Produce",
    rooms: 24,
    usualRate: 265,
  },
  {
    property: "mountain-lodge",
    outlet: "Fireside Bar",
    supplier: "Alpine Laundry",
    rooms: 16,
    usualRate: 220,
  },
];

/** No demo booking holds it, so no guest's bill changes. */
const SIGNED_TO_ROOM = "110";
const AD_CHANNEL = "Google Ads";
const AD_BUDGET = 1500;

/** Every feed has every day. Budgets come last. */
export function cleanBooksEndingOn(last: string, hotel: CleanHotel, atDesk: readonly DeskPayment[]): Books {
  const dates = datesEndingOn(last, DAYS);
  const books = together([
    ...dates.map((date) => cleanDay(date, hotel, atDesk)),
    {
      budgets: [...new Set(dates.map(monthOf))].map((month) => ({
        month,
        channel: AD_CHANNEL,
        amount: AD_BUDGET,
      })),
    },
  ]);
  const atHotel = (rows: readonly Cells[]): Cells[] =>
    rows.map((cells) => ({ ...cells, property: hotel.property }));
  return Object.fromEntries(Object.entries(books).map(([kind, rows]) => [kind, atHotel(rows)]));
}

function cleanDay(date: string, hotel: CleanHotel, atDesk: readonly DeskPayment[]): Books {
  const { outlet, supplier, rooms, usualRate } = hotel;
  const dice = diceFor(date, rooms);
  const day = dayNumber(date);
  const sold = Math.round((rooms * dice.between(62, 90)) / 100);
  const byCard = { check_number: 2 * day, amount: dice.between(40, 180) };
  const signed = { check_number: 2 * day + 1, amount: dice.between(25, 140), room: SIGNED_TO_ROOM };
  const bill = { date, supplier, invoice_number: `INV-${day}`, total: dice.between(400, 900) };
  return {
    room_stats: [
      {
        date,
        rooms_sold: sold,
        rooms_available: rooms,
        room_revenue: sold * (usualRate + dice.between(-15, 15)),
        food_beverage: byCard.amount + signed.amount + sold * 24,
      },
    ],
    pos_checks: [
      { ...byCard, outlet, closed_at: `${date} 13:10`, tender: "card" },
      { ...signed, outlet, closed_at: `${date} 20:25`, tender: "room" },
    ],
    postings: [
      {
        date,
        posting_id: `P${signed.check_number}`,
        amount: signed.amount,
        type: "charge",
        description: `${outlet} dinner`,
        room: signed.room,
        reference: `CHECK# ${signed.check_number}`,
      },
    ],
    ...settled(date, [
      { terminal: outlet, gross: byCard.amount },
      ...atDesk
        .filter((paid) => paid.date === date)
        .map(({ dollars }) => ({ terminal: "Front desk", gross: dollars })),
    ]),
    invoices: weekdayOf(date) === "tue" ? [bill] : [],
    ad_spend: [{ date, channel: AD_CHANNEL, campaign: "Direct bookings", cost: dice.between(34, 46) }],
  };
}

function settled(date: string, sales: readonly { terminal: string; gross: number }[]): Books {
  return paidOut(
    date,
    sales.map((sale, place) => ({
      ...sale,
      occurred_at: `${date} 13:10`,
      transaction_id: `T${dayNumber(date)}-${place + 1}`,
    })),
  );
}
