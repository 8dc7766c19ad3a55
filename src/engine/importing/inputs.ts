// Works our columns out from those that a file has in their place.
import { formatAmount, money } from "../../kernel/money.ts";
import { signedAmount } from "./cells.ts";
import { TYPED_NUMBER } from "./files/file.ts";
import type { InputRow, Kind } from "./kind.ts";
import { contextAt, hotelOf, type Reading, readCell } from "./records.ts";
import { instant } from "./time-cells.ts";

export function applyInputs(kind: Kind, cells: Record<string, string>, reading: Reading): void {
  if (kind.combine === undefined) return;
  const context = contextAt(hotelOf(cells, reading), reading);
  const text = (name: string): string => cells[name] ?? "";
  const row: InputRow = {
    text,
    amount: (name) => (text(name) ? Number(readCell(name, signedAmount, text(name), context)) : undefined),
    instantIn: (timeZone, name) => String(readCell(name, instant, text(name), { ...context, timeZone })),
  };
  for (const [name, value] of Object.entries(kind.combine(row))) {
    if (typeof value === "string") cells[name] = value;
    // Marked as a true number, to which the file's decimal mark does not apply.
    if (typeof value === "number") cells[name] = TYPED_NUMBER + formatAmount(money(value, context.currency));
  }
}
