import { field, hotelCurrency, signedAmount } from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import type { Input, InputRow, Kind } from "../../../engine/importing/kind.ts";
import { slugField } from "../../../kernel/fields.ts";
import { CURRENCY } from "./languages.ts";

/** A hotel's feed. Its columns stand between the hotel's and the currency's, and a file with no rows is a quiet day. */
export function defineFeed(feed: Omit<Kind, "key" | "stored" | "perHotel" | "mayBeEmpty">): Kind {
  const currency = { type: hotelCurrency, aliases: ["currency_code"] };
  const columns = { property: { type: field(slugField) }, ...feed.columns, currency };
  const handMade = { ...feed.handMade, columns: { currency: CURRENCY, ...feed.handMade?.columns } };
  return defineKind({ ...feed, columns, handMade, perHotel: true, mayBeEmpty: true });
}

export const DEBIT_AND_CREDIT: Readonly<Record<string, Input>> = {
  debit: { type: signedAmount, standsFor: "amount" },
  credit: { type: signedAmount, standsFor: "amount" },
};

/** undefined when both are blank. */
export function differenceOf(row: InputRow, plus: string, minus: string): number | undefined {
  const [added, taken] = [row.amount(plus), row.amount(minus)];
  return (added ?? taken) === undefined ? undefined : (added ?? 0) - (taken ?? 0);
}
