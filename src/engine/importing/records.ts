// From a row's cells to a checked record, and back.

import { invalid, Refusal } from "../../kernel/refusal.ts";
import type { CellContext, CellType, Conventions } from "./cells.ts";
import type { Hotels, Kind } from "./kind.ts";
import type { Value, Values } from "./values.ts";

/** A row as it is spelled in a file or in JSON, by column name. */
export type Cells = Readonly<Record<string, string | number | null>>;

export interface Reading extends Conventions {
  readonly hotels: Hotels;
  /** The one hotel that the whole file is for. */
  readonly property?: string | undefined;
  readonly showsSigns?: boolean;
  readonly averages?: readonly string[] | undefined;
}

/** Throws a Refusal that names the first column at fault. */
export function readRecord(kind: Kind, cells: Cells, reading: Reading): Values {
  const property = kind.perHotel ? hotelOf(cells, reading) : "";
  const context = contextAt(property, reading);
  const record: Record<string, Value> = {};
  for (const [name, column] of Object.entries(kind.columns)) {
    const text = kind.key.includes(name) ? keyText(cells[name]) : textOf(cells[name]);
    const own = reading.averages?.includes(name) ? { ...context, isAverage: true } : context;
    if (text !== "") record[name] = readCell(name, column.type, text, own);
    else if (column.required) throw invalid`${name} is required`;
    else if (name in cells && column.default === undefined) record[name] = null;
  }
  if (kind.perHotel) record.property = property;
  kind.check?.(record);
  return record;
}

/** The one spelling of a record, which `readRecord` reads back unchanged. */
export function writeRecord(kind: Kind, record: Values, hotels: Hotels): Cells {
  const context = { currency: hotels.get(String(record.property))?.currency ?? "" };
  const cells: Record<string, Cells[string]> = {};
  for (const [name, { type }] of Object.entries(kind.columns)) {
    const value = record[name];
    if (value === undefined) continue;
    cells[name] = value !== null && type.write ? type.write(value, context) : (value as Cells[string]);
  }
  return cells;
}

export function contextAt(property: string, { hotels, dateOrder, decimal }: Reading): CellContext {
  return { currency: "", ...hotels.get(property), dateOrder, decimal };
}

function textOf(cell: Cells[string] | undefined): string {
  return String(cell ?? "").trim();
}

/** A no-break space or a decomposed accent looks the same, and must not make a second record. */
function keyText(cell: Cells[string] | undefined): string {
  const text = textOf(cell);
  return /[^ -~]/.test(text) ? text.normalize().replace(/\p{Zs}/gu, " ") : text;
}

export function hotelOf(cells: Cells, { hotels, property }: Reading): string {
  const named = textOf(cells.property).toLowerCase() || property;
  if (named === undefined) throw invalid`property is required; fill it in, or name the hotel with --property`;
  if (!hotels.has(named)) throw invalid`property: this group has no such hotel`;
  if (property !== undefined && named !== property) throw invalid`property: this import is for ${property}`;
  return named;
}

export function readCell(name: string, type: CellType, text: string, context: CellContext): Value {
  try {
    if (text.includes("\0")) throw invalid`holds a NUL character`;
    return type.read(text, context);
  } catch (error) {
    throw error instanceof Refusal ? invalid`${name}: ${error.advice}` : error;
  }
}
