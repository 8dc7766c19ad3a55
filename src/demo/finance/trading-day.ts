// One day at the tills, as the POS, the PMS, the card processor and the bank each see it.

import type { Cells } from "../../engine/importing/records.ts";
import { addDays, weekdayOf } from "../../kernel/dates.ts";
import { type Books, type Dice, dayNumber, diceFor, ROOMS, together } from "./books.ts";
import { batchOf, paidOut } from "./processor.ts";

/** A check, or one payment of a split one. */
export interface Sale {
  readonly outlet: string;
  readonly number: number;
  /** A time before 04:00 is after midnight. */
  readonly time: string;
  readonly rand: number;
  readonly tender: "room" | "card" | "cash";
  readonly room?: string;
  readonly quirk?: "two lines" | "voided" | "settles next day" | "not posted" | "not rung up";
}

const OUTLETS = ["Harbour Grill", "Pool Bar", "Room Service"];
const CHECKS_A_DAY = 15;
/** The tills start again before they reach the story's own numbers. */
const NUMBERS = { first: 50_000, count: 600 };

export function tradingDay(date: string, extraSales: readonly Sale[]): Books {
  const dice = diceFor(date);
  const usual = salesOn(date, dice);
  const sales = [...usual, ...extraSales];
  return together([
    { room_stats: [statisticsOf(date, usual, dice)] },
    { pos_checks: sales.filter(({ quirk }) => quirk !== "not rung up").map((sale) => atTill(date, sale)) },
    { postings: sales.flatMap((sale) => onFolio(date, sale)) },
    atProcessor(date, sales),
  ]);
}

/** All but the first three look wrong, and are not. */
function salesOn(date: string, dice: Dice): Sale[] {
  const first = NUMBERS.first + ((dayNumber(date) * CHECKS_A_DAY) % NUMBERS.count);
  const sale = (place: number, tender: Sale["tender"], more: Partial<Sale> = {}): Sale => ({
    outlet: dice.pick(OUTLETS),
    number: first + place,
    time: `${12 + place}:${dice.between(10, 59)}`,
    rand: 5 * dice.between(30, 420),
    tender,
    ...(tender === "room" && { room: `${dice.between(1, 3)}${dice.between(10, 13)}` }),
    ...more,
  });
  return [
    sale(0, "card"),
    sale(1, "room"),
    sale(2, "cash"),
    sale(3, "card", { rand: -dice.between(31, 90) }),
    sale(4, "card", { quirk: "settles next day" }),
    sale(5, "room", { quirk: "voided" }),
    sale(6, "room", { quirk: "two lines" }),
    sale(7, "room", { outlet: "Pool Bar" }),
    sale(7, "room", { outlet: "Harbour Grill" }),
    sale(8, "room", { outlet: "Harbour Grill", time: "20:30" }),
    sale(8, "card", { outlet: "Harbour Grill", time: "20:30" }),
    sale(9, "room", { outlet: "Pool Bar", time: "00:20" }),
  ];
}

function statisticsOf(date: string, sales: readonly Sale[], dice: Dice): Cells {
  const isWeekend = ["fri", "sat"].includes(weekdayOf(date));
  const sold = dice.between(32, 39) + (isWeekend ? 7 : 0);
  const atTills = sales.reduce((sum, { rand, quirk }) => sum + (quirk === "voided" ? 0 : rand), 0);
  return {
    date,
    rooms_sold: sold,
    rooms_available: ROOMS,
    room_revenue: sold * (dice.between(2380, 2560) + (isWeekend ? 310 : 0)),
    // Breakfast is sold with the room, and passes no till.
    food_beverage: atTills + sold * 290,
  };
}

function momentOf(date: string, time: string): string {
  return `${time < "04:00" ? addDays(date, 1) : date} ${time}`;
}

function atTill(date: string, { outlet, number, time, rand, tender, room, quirk }: Sale): Cells {
  const voided = String(quirk === "voided");
  return {
    closed_at: momentOf(date, time),
    outlet,
    check_number: number,
    tender,
    amount: rand,
    room: room ?? null,
    voided,
  };
}

function onFolio(date: string, { outlet, number, rand, room, quirk }: Sale): Cells[] {
  if (room === undefined || quirk === "voided" || quirk === "not posted") return [];
  const drinks = quirk === "two lines" ? Math.round(rand / 3) : 0;
  return Object.entries({ food: rand - drinks, beverage: drinks })
    .filter(([, amount]) => amount !== 0)
    .map(([what, amount], line) => ({
      date,
      posting_id: `${number}${OUTLETS.indexOf(outlet)}${line}`,
      amount,
      type: "charge",
      description: `${outlet} ${what}`,
      room,
      reference: `Room# ${room} : CHECK# 00${number}`,
    }));
}

function atProcessor(date: string, sales: readonly Sale[]): Books {
  const payments = sales
    .filter(({ tender }) => tender === "card")
    .map(({ outlet, number, time, rand, quirk }) => ({
      // In the small hours, so that it is never a time that is still to come.
      occurred_at: quirk === "settles next day" ? `${addDays(date, 1)} 04:00` : momentOf(date, time),
      transaction_id: `${batchOf(date)}-${number}`,
      gross: rand,
      terminal: outlet,
    }));
  return paidOut(date, payments);
}
