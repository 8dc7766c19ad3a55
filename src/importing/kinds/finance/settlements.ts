import { SETTLEMENT_TYPES } from "../../../domain/finance/records.ts";
import { exactText, oneOf, signedAmount } from "../../cells.ts";
import type { Kind } from "../../kind.ts";
import { instant } from "../../time-cells.ts";
import { currency, property } from "./shared.ts";

export const settlements: Kind<"settlements"> = {
  name: "settlements",
  perHotel: true,
  key: ["property", "occurred_at", "transaction_id", "type"],
  columns: {
    property,
    occurred_at: { type: instant, required: true },
    transaction_id: { type: exactText(200) },
    type: { type: oneOf(SETTLEMENT_TYPES), required: true },
    gross: { type: signedAmount, required: true },
    fee: { type: signedAmount, default: 0 },
    batch: { type: exactText(200), hasPlaceholders: true },
    terminal: { type: exactText(200), hasPlaceholders: true },
    currency,
  },
  numbered: { column: "transaction_id", madeFrom: ["gross"] },
  mainAmount: "gross",
  mayBeEmpty: true,
};
