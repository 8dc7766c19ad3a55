import { slugField } from "../../../domain/fields.ts";
import { field, hotelCurrency } from "../../cells.ts";
import type { Column } from "../../kind.ts";

export const property: Column = { type: field(slugField) };
export const currency: Column = { type: hotelCurrency, aliases: ["currency_code"] };
