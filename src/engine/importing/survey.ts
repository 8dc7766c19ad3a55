// What no single cell can say: whether the day or the month is first, and which mark is decimal.
import { daysBetween, isDate } from "../../kernel/dates.ts";
import { invalid } from "../../kernel/refusal.ts";
import type { Conventions } from "./cells.ts";
import { TYPED_NUMBER } from "./files/file.ts";
import { columnOf, type Kind } from "./kind.ts";
import { NIGHTS } from "./layout.ts";
import { rowsOf } from "./rows.ts";
import { type DecimalMark, markShownBy } from "./spellings/amounts.ts";
import {
  DATE_ORDERS,
  type DateOrder,
  type DateReadings,
  dateReadings,
  dependsOnOrder,
} from "./spellings/dates.ts";
import type { Table } from "./table.ts";

type Texts = Readonly<Record<string, string>>;

/** Clues that a slip of the hand could also produce, so they count only when they all agree. */
interface Clues {
  readonly byNights: Set<DateOrder>;
  readonly bySequence: Set<DateOrder>;
  firstDoubtfulRow?: number;
}

/** Stops once both are settled. A later row that contradicts them is rejected when it is read. */
export async function survey(table: Table, given: Conventions): Promise<Conventions> {
  const [dates, amounts] = [columnsIn(table, "date"), columnsIn(table, "amount")];
  const clues: Clues = { byNights: new Set(), bySequence: new Set() };
  let { dateOrder, decimal } = given;
  for await (const { row, cells, skipped, fault } of rowsOf(table)) {
    if ((dateOrder || dates.length === 0) && (decimal || amounts.length === 0)) break;
    if (skipped || fault) continue;
    decimal ??= amounts.map((name) => markIn(cells[name] ?? "")).find(Boolean);
    if (dateOrder) continue;
    const doubtful = dates
      .map((name) => dateReadings(cells[name] ?? ""))
      .filter((readings): readings is DateReadings => readings !== undefined && dependsOnOrder(readings));
    if (doubtful.length === 0) continue;
    dateOrder = onlyOrder((order) => doubtful.every((readings) => isDate(readings[order])));
    noteClues(clues, table.kind, cells, row);
  }
  return { dateOrder: dateOrder ?? orderFrom(clues, table), decimal: decimal ?? table.mapping.decimal };
}

/** The order in which alone a row's dates lie as many nights apart as it says. */
export function orderByNights(kind: Kind, cells: Texts): DateOrder | undefined {
  if (!cells[NIGHTS]) return undefined;
  return onlyOrder((order) => lengthOf(kind, cells, order) === Number(cells[NIGHTS]));
}

function noteClues(clues: Clues, kind: Kind, cells: Texts, row: number): void {
  clues.firstDoubtfulRow ??= row;
  const byNights = orderByNights(kind, cells);
  const bySequence = onlyOrder((order) => lengthOf(kind, cells, order) >= 0);
  if (byNights) clues.byNights.add(byNights);
  if (bySequence) clues.bySequence.add(bySequence);
}

function orderFrom(
  { byNights, bySequence, firstDoubtfulRow }: Clues,
  { header, mapping }: Table,
): DateOrder | undefined {
  if (firstDoubtfulRow === undefined) return undefined;
  const clues = byNights.size > 0 ? byNights : bySequence;
  const order =
    onlyOrder((candidate) => clues.has(candidate)) ?? mapping.date_order ?? header.layout.dateOrder;
  if (order !== undefined) return order;
  throw invalid`The file does not show whether the day or the month is first, as in row ${firstDoubtfulRow}. Pass --date-order dmy or --date-order mdy.`;
}

/** NaN unless the row has both dates. */
function lengthOf({ period }: Kind, cells: Texts, order: DateOrder): number {
  const dayOf = (name = ""): string => dateReadings(cells[name] ?? "")?.[order] ?? "";
  return daysBetween(dayOf(period?.start), dayOf(period?.end));
}

function onlyOrder(fits: (order: DateOrder) => boolean): DateOrder | undefined {
  const orders = DATE_ORDERS.filter(fits);
  return orders.length === 1 ? orders[0] : undefined;
}

function markIn(text: string): DecimalMark | undefined {
  return text.startsWith(TYPED_NUMBER) ? undefined : markShownBy(text);
}

function columnsIn({ kind, header }: Table, notation: "date" | "amount"): string[] {
  return [...header.places.keys()].filter((name) => columnOf(kind, name)?.type.notation === notation);
}
