// A month of the demo hotel's books, with four problems on its last day.

import type { Cells } from "../../engine/importing/records.ts";
import { addDays, datesEndingOn } from "../../kernel/dates.ts";
import { type Books, DAYS, together } from "./books.ts";
import { advertising, billsOn } from "./spending.ts";
import { type Sale, tradingDay } from "./trading-day.ts";

export const LOST_CHECK = 50_608;

/** `earlier` are the last days of earlier loads. Their problems are put right, as staff would have done since. */
export function storyEndingOn(last: string, earlier: readonly string[] = []): Books {
  const dates = datesEndingOn(last, DAYS);
  const incidentsOn = (date: string): Sale[] =>
    date === last || earlier.includes(date) ? incidents(date === last) : [];
  return together([
    ...[...new Set([...earlier, ...dates])].map((date) => tradingDay(date, incidentsOn(date))),
    { postings: datesEndingOn(last, 2).map(roomNight) },
    { invoices: dates.flatMap(billsOn) },
    { invoices: [...earlier.flatMap((date) => linenBills(date, 0)), ...linenBills(last, 8740)] },
    advertising(dates, last),
  ]);
}

function incidents(areOpen: boolean): Sale[] {
  const outlet = "Pool Bar";
  return [
    {
      outlet,
      number: LOST_CHECK,
      time: "23:47",
      rand: 385,
      tender: "room",
      room: "214",
      ...(areOpen && { quirk: "not posted" }),
    },
    {
      outlet,
      number: 50_604,
      time: "21:12",
      rand: -20,
      tender: "card",
      ...(areOpen && { quirk: "not rung up" }),
    },
  ];
}

/** So that the folio which lacks the check is not empty. */
function roomNight(date: string): Cells {
  return {
    date,
    posting_id: "N214",
    amount: 2750,
    type: "charge",
    description: "Accommodation",
    room: "214",
  };
}

function linenBills(last: string, total: number): Cells[] {
  const bill = { supplier: "Coastal Linen", total, description: "Pool towels and bed linen" };
  return [
    { ...bill, date: addDays(last, -3), invoice_number: "CL-20914" },
    { ...bill, date: last, invoice_number: "CL-20931" },
  ];
}
