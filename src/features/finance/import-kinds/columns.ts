import { field, hotelCurrency, signedAmount } from "../../../engine/importing/cells.ts";
import type { Column, Input, InputRow } from "../../../engine/importing/kind.ts";
import { slugField } from "../../../kernel/fields.ts";

export const property: Column = { type: field(slugField) };
export const currency: Column = { type: hotelCurrency, aliases: ["currency_code"] };

export const DEBIT_AND_CREDIT: Readonly<Record<string, Input>> = {
  debit: { type: signedAmount, standsFor: "amount" },
  credit: { type: signedAmount, standsFor: "amount" },
};

/** undefined when both are blank. */
export function differenceOf(row: InputRow, plus: string, minus: string): number | undefined {
  const [added, taken] = [row.amount(plus), row.amount(minus)];
  return (added ?? taken) === undefined ? undefined : (added ?? 0) - (taken ?? 0);
}
