import { exactText, label, oneOf, signedAmount } from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { instant } from "../../../engine/importing/time-cells.ts";
import { HAND_MADE_SETTLEMENTS, SETTLEMENT_LAYOUTS } from "../layouts/settlements.ts";
import { SETTLEMENT_TYPES } from "../rules/records.ts";
import { settlements } from "../schema.ts";
import { currency, differenceOf, property } from "./columns.ts";

/** A sheet may write these without their minus sign. */
const ALWAYS_OUTWARD = ["refund", "chargeback", "payout"];

export const settlementsKind = defineKind({
  name: "settlements",
  perHotel: true,
  table: settlements,
  columns: {
    property,
    occurred_at: { type: instant, required: true },
    transaction_id: { type: exactText(200) },
    type: { type: oneOf(SETTLEMENT_TYPES), required: true },
    gross: { type: signedAmount, required: true },
    fee: { type: signedAmount, default: 0 },
    batch: { type: label(200), hasPlaceholders: true },
    terminal: { type: exactText(200), hasPlaceholders: true },
    currency,
  },
  numbered: { column: "transaction_id", madeFrom: ["gross"] },
  mainAmount: "gross",
  mayBeEmpty: true,
  layouts: SETTLEMENT_LAYOUTS,
  handMade: HAND_MADE_SETTLEMENTS,
  inputs: {
    gross_debit: { type: signedAmount, standsFor: "gross" },
    gross_credit: { type: signedAmount, standsFor: "gross" },
    net_debit: { type: signedAmount },
    net_credit: { type: signedAmount },
    net_currency: { type: exactText(64) },
    time_zone: { type: exactText(64) },
  },

  combine(row) {
    const zone = row.text("time_zone");
    const net = differenceOf(row, "net_credit", "net_debit");
    const stated = row.amount("gross") ?? differenceOf(row, "gross_credit", "gross_debit");
    // A fee or a payout has only a net amount.
    const gross = stated ?? net;
    const netCurrency = row.text("net_currency");
    const hasOneCurrency = netCurrency === "" || netCurrency === row.text("currency");
    const fee =
      row.amount("fee") ??
      (stated !== undefined && net !== undefined && hasOneCurrency ? stated - net : undefined);
    return {
      occurred_at: zone && row.text("occurred_at") ? row.instantIn(zone, "occurred_at") : undefined,
      gross:
        gross !== undefined && ALWAYS_OUTWARD.includes(row.text("type").toLowerCase())
          ? -Math.abs(gross)
          : gross,
      fee,
      currency: stated === undefined && netCurrency ? netCurrency : undefined,
    };
  },
});
