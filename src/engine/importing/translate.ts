// From a row in its layout's terms to a checked record.

import { addDays, daysBetween } from "../../kernel/dates.ts";
import { formatAmount, money } from "../../kernel/money.ts";
import { invalid, Refusal } from "../../kernel/refusal.ts";
import { bareNumber, date, signedAmount, wholeNumber } from "./cells.ts";
import { TYPED_NUMBER } from "./files/file.ts";
import { columnOf, type InputRow, type Kind } from "./kind.ts";
import { NIGHTS } from "./layout.ts";
import { mappedCells } from "./mapping.ts";
import { contextAt, hotelOf, type Reading, readCell, readRecord } from "./records.ts";
import { type TableRow, titleOf } from "./rows.ts";
import { withoutAccents } from "./spellings/words.ts";
import { applyStatedZones } from "./stated-zones.ts";
import { orderByNights } from "./survey.ts";
import type { Table } from "./table.ts";
import type { Values } from "./values.ts";

type Texts = Record<string, string>;

const nights = wholeNumber(9999);
const PLACEHOLDER = /^(?:[-–—]+|n\/a|na|null|none)$/i;
const NIGHTS_UNIT = /(?<=\d) ?(?:nights?|nacht|nächte|nuits?|noches?|noites?|nott[ei])$/i;
const SHORT_YEAR = /^\d\d\W(?:\d\d?|\p{L}+)\W\d\d(?!\d)/u;
const YEAR_OF_NIGHTS = 365;

export function recordOf(
  table: Table,
  { cells: given, fault }: TableRow,
  reading: Reading,
  warn: (reason: string) => void,
): Values {
  if (fault !== undefined) throw invalid`${fault}`;
  const { kind, header } = table;
  const cells = inOurWords(table, mappedCells(table.mapping, given));
  if (header.currency !== undefined && kind.perHotel) cells.currency ||= header.currency;
  applyInputs(table, cells, reading, warn);
  if (cells[NIGHTS]) applyNights(table, cells, reading);
  dropUnreadableDetails(kind, cells, reading, warn);
  const record = readRecord(kind, cells, reading);
  requireYearLast(table, cells, record);
  return record;
}

function dropUnreadableDetails(
  kind: Kind,
  cells: Texts,
  reading: Reading,
  warn: (reason: string) => void,
): void {
  for (const [name, text] of Object.entries(cells)) {
    const column = kind.columns[name];
    if (!column?.isDetail || text === "") continue;
    const context = contextAt(kind.perHotel ? hotelOf(cells, reading) : "", reading);
    try {
      readCell(name, column.type, text, context);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      delete cells[name];
      warn(`left out ${error.message}`);
    }
  }
}

export function inOurWords({ kind, header }: Table, given: Texts): Texts {
  const cells = { ...given };
  for (const name in given) {
    const text = given[name] ?? "";
    const column = columnOf(kind, name);
    const isFigure = name === NIGHTS || column?.type.notation !== undefined;
    if (name === NIGHTS) cells[name] = text.replace(NIGHTS_UNIT, "");
    if (header.layout.serials?.includes(name)) cells[name] = bareNumber(text);
    if ((isFigure || column?.hasPlaceholders) && PLACEHOLDER.test(text)) cells[name] = "";
    const words = header.layout.words?.[name];
    const usual = kind.handMade?.words?.[name];
    if (words || usual) cells[name] = meaningOf(text, words) ?? meaningOf(text, usual) ?? text;
  }
  for (const [name, text] of Object.entries(header.layout.implied ?? {})) cells[name] ||= text;
  return cells;
}

function meaningOf(text: string, words: Readonly<Record<string, RegExp>> = {}): string | undefined {
  const spoken = text.toLowerCase().replace(/[\s_-]+/g, " ");
  const plain = withoutAccents(spoken);
  return Object.keys(words).find((value) => words[value]?.test(spoken) || words[value]?.test(plain));
}

function applyNights({ kind }: Table, cells: Texts, { dateOrder }: Reading): void {
  const { start = "", end = "" } = kind.period ?? {};
  const first = cells[start];
  if (first && !cells[end]) {
    const context = { currency: "", dateOrder };
    const count = readCell(NIGHTS, nights, cells[NIGHTS] ?? "", context);
    cells[end] = addDays(String(readCell(start, date, first, context)), Number(count));
  } else if (dateOrder !== undefined && (orderByNights(kind, cells) ?? dateOrder) !== dateOrder) {
    throw invalid`the nights fit the dates only with day and month the other way round; see --date-order`;
  }
}

/** With the year first, 26-09-18 to 26-09-21 would pass for a stay of three years. */
function requireYearLast({ kind: { period } }: Table, cells: Texts, record: Values): void {
  if (!period?.hasNights || !SHORT_YEAR.test(cells[period.start] ?? "")) return;
  if (daysBetween(String(record[period.start]), String(record[period.end])) >= YEAR_OF_NIGHTS) {
    throw invalid`${period.start}: the year is unclear; write it with four digits`;
  }
}

/** Works our columns out from those that a file has in their place. */
function applyInputs(table: Table, cells: Texts, reading: Reading, warn: (reason: string) => void): void {
  const { kind, header } = table;
  if (kind.combine === undefined) return;
  const context = contextAt(hotelOf(cells, reading), reading);
  applyStatedZones(table, cells, context);
  const text = (name: string): string => cells[name] ?? "";
  const row: InputRow = {
    text,
    amount: (name) => (text(name) ? Number(readCell(name, signedAmount, text(name), context)) : undefined),
    day: (name) => (text(name) ? String(readCell(name, date, text(name), context)) : undefined),
    title: (name) => titleOf(header, name),
    warn,
    hotelCurrency: context.currency,
    fileShowsSigns: reading.showsSigns === true,
  };
  for (const [name, value] of Object.entries(kind.combine(row))) {
    if (typeof value === "string") cells[name] = value;
    // Marked as a true number, to which the file's decimal mark does not apply.
    if (typeof value === "number") cells[name] = TYPED_NUMBER + formatAmount(money(value, context.currency));
  }
}
