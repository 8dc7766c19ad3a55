// The rows under a header, sorted into those that hold a record and those that do not.
import { invalid } from "../../kernel/refusal.ts";
import { TYPED_NUMBER } from "./files/file.ts";
import { foldTitle, type Place } from "./header.ts";
import { columnOf } from "./kind.ts";
import { NIGHTS } from "./layout.ts";
import { isBlank, unescapeFormula } from "./sheet.ts";
import { dateReadings } from "./spellings/dates.ts";
import type { Table } from "./table.ts";

export interface TableRow {
  readonly row: number;
  /** Only the allow-listed cells, trimmed, by our column's name. */
  readonly cells: Record<string, string>;
  /** Why the row holds no record. */
  readonly skipped?: string | undefined;
  /** Why the row cannot be trusted. */
  readonly fault?: string | undefined;
}

/** The one cause of a skip that rests on a row's looks alone, so each is also named in a warning. */
export const NOTE = "note";

const TOTAL =
  /^(?:(?:grand|sub|report)[ -]?)?(?:totals?|totale|totaal|sum|summe|gesamt|gesamtsumme)(?: ?[:(].*| \d.*| (?:for|of|rows|records|rooms|bookings|reservations)\b.*)?$/i;
const FOOTNOTE = /^(?:generated|printed|exported|created|page|report|source|filters?|notes?|end of)\b/i;
const MAX_FOOTNOTE_CELLS = 3;
/** A spreadsheet keeps fifteen digits of a number and turns the rest into zeros. */
const ROUNDED_NUMBER = /^\d{16,}$/;

export async function* rowsOf(table: Table): AsyncIterable<TableRow> {
  let row = 0;
  let isInFooter = false;
  const requireOneHotel = oneHotelCheck(table);
  for await (const texts of table.rows()) {
    row += 1;
    if (row <= table.headerRow) continue;
    const cells = cellsOf(table, texts);
    const skipped = causeToSkip(table, texts, cells, isInFooter);
    if (skipped !== "blank row") isInFooter = skipped === "footer";
    if (!skipped) requireOneHotel(texts, row);
    yield { row, cells, skipped, fault: skipped ? undefined : faultOf(table, texts) };
  }
}

/** Without a property column the whole file goes to one hotel, which must not get another's bookings. */
function oneHotelCheck({ header }: Table): (texts: readonly string[], row: number) => void {
  const title = header.places.has("property") ? undefined : header.layout.hotelCode;
  const position = title === undefined ? -1 : header.titles.map(foldTitle).indexOf(foldTitle(title));
  let first = "";
  return (texts, row) => {
    const code = foldTitle(texts[position] ?? "");
    first ||= code;
    if (code === "" || code === first) return;
    throw invalid`Row ${row} has another ${title ?? ""} than the rows above it. Export one hotel at a time.`;
  };
}

function cellsOf(table: Table, texts: readonly string[]): Record<string, string> {
  const cells: Record<string, string> = {};
  for (const [name, place] of table.header.places) cells[name] = textAt(table, name, place, texts);
  return cells;
}

function textAt({ kind, isWorkbook }: Table, name: string, place: Place, texts: readonly string[]): string {
  const type = columnOf(kind, name)?.type;
  const read = (position: number): string => {
    const text = texts[position] ?? "";
    // An amount keeps the sign of a true number, which no decimal mark applies to.
    const plain = isWorkbook && type?.notation !== "amount" ? untyped(text) : text;
    return (type?.isText ? unescapeFormula(plain) : plain).trim();
  };
  const { positions } = place;
  const text = positions.length === 1 ? read(positions[0] ?? 0) : positions.map(read).join(" ").trim();
  return text === "" && place.fallback !== undefined ? read(place.fallback) : text;
}

function untyped(text: string): string {
  return text.startsWith(TYPED_NUMBER) ? text.slice(TYPED_NUMBER.length) : text;
}

function faultOf({ kind, header, isWorkbook }: Table, texts: readonly string[]): string | undefined {
  if (!isWorkbook) {
    // A stray separator has pushed the cells sideways. Short rows are ordinary: blank cells get trimmed.
    const hasSlipped = texts.length > header.titles.length && !isBlank(texts.slice(header.titles.length));
    return hasSlipped ? `has ${texts.length} cells where the header has ${header.titles.length}` : undefined;
  }
  const isRounded = (text = ""): boolean => text !== untyped(text) && ROUNDED_NUMBER.test(untyped(text));
  const rounded = kind.key.find((name) =>
    header.places.get(name)?.positions.some((at) => isRounded(texts[at])),
  );
  return rounded && `${rounded}: too long for a number cell, which loses digits; format the column as text`;
}

function causeToSkip(
  table: Table,
  texts: readonly string[],
  cells: Record<string, string>,
  isInFooter: boolean,
): string | undefined {
  const { layout } = table.header;
  if (isBlank(texts)) return "blank row";
  const rule = layout.skip?.find(({ column, when }) => when.test(cells[column] ?? ""));
  if (rule) return rule.cause;
  if (looksLikeRecord(table, cells)) return undefined;
  if (repeatsHeader(table, texts)) return "repeated header";
  const filled = texts.map((text) => untyped(text).trim()).filter(Boolean);
  const [label = ""] = filled;
  if (layout.footer?.test(label)) return "footer";
  if (isInFooter && filled.every((text) => !/\p{L}/u.test(text))) return "footer";
  if (TOTAL.test(label) || holdsOnlySums(table, cells)) return "total row";
  return isNote(filled) ? NOTE : undefined;
}

/** One required date is enough, so that a record with a fault is rejected and never skipped. */
function looksLikeRecord({ kind, header, mapping }: Table, cells: Record<string, string>): boolean {
  const required = [...header.places.keys()].filter((name) => kind.columns[name]?.required);
  const dates = required.filter((name) => kind.columns[name]?.type.notation === "date");
  if (dates.length > 0) return dates.some((name) => dateReadings(cells[name] ?? "") !== undefined);
  // A date that is fixed for the whole file cannot tell a record from a total.
  const hasFixedDate = Object.keys(mapping.set).some((name) => kind.columns[name]?.type.notation === "date");
  if (hasFixedDate && Object.values(cells).some((text) => TOTAL.test(text))) return false;
  return required.every((name) => cells[name] && foldTitle(cells[name]) !== foldTitle(titleOf(header, name)));
}

export function titleOf({ titles, places }: Table["header"], name: string): string {
  return titles[places.get(name)?.positions[0] ?? -1] ?? "";
}

function repeatsHeader({ header }: Table, texts: readonly string[]): boolean {
  return header.titles.every((title, position) => foldTitle(title) === foldTitle(texts[position] ?? ""));
}

function holdsOnlySums({ kind }: Table, cells: Record<string, string>): boolean {
  const notations = Object.keys(cells)
    .filter((name) => cells[name] !== "")
    .map((name) => (name === NIGHTS ? "count" : columnOf(kind, name)?.type.notation));
  return (
    notations.includes("amount") &&
    notations.every((notation) => notation === "amount" || notation === "count")
  );
}

function isNote(filled: readonly string[]): boolean {
  const [text = ""] = filled;
  if (FOOTNOTE.test(text)) return filled.length <= MAX_FOOTNOTE_CELLS;
  // One word may be an id whose row was cut off, and many separators a whole record in one cell.
  const isProse = /\s/.test(text) && text.split(/[,;\t|]/).length <= MAX_FOOTNOTE_CELLS;
  return filled.length === 1 && (isProse || /^[-=_*]+$/.test(text));
}
