// What card processors export. docs/import-formats.md lists the layouts.
import { exactText, instant, label, oneOf, signedAmount } from "../../../engine/importing/cells.ts";
import { type Layout, titles } from "../../../engine/importing/layout.ts";
import { SETTLEMENT_TYPES, settlements } from "../schema.ts";
import { defineFeed, differenceOf } from "./feed.ts";

const adyen: Layout = {
  name: "Adyen",
  signature: [["Gross Debit (GC)"], ["Gross Credit (GC)"]],
  columns: {
    occurred_at: ["Creation Date", "Booking Date"],
    transaction_id: ["Psp Reference"],
    type: ["Type", "Journal Type"],
    gross_debit: ["Gross Debit (GC)"],
    gross_credit: ["Gross Credit (GC)"],
    net_debit: ["Net Debit (NC)"],
    net_credit: ["Net Credit (NC)"],
    currency: ["Gross Currency"],
    terminal: ["Unique Terminal ID", "Terminal ID"],
  },
  words: {
    type: {
      // Money that comes back has no taking behind it, and so shows as an exception.
      sale: /^(settled(externally)?(withinfo)?|refundedreversed|chargebackreversed)$/,
      refund: /^(refunded(externally)?(withinfo)?|settledreversed|capturefailed)$/,
      chargeback: /^secondchargeback$/,
      payout: /^merchantpayout$/,
      fee: /^(merchantpayoutreversed|invoicededuction|paymentcost|misccosts|depositcorrection|reserveadjustment|balance ?transfer|manualcorrected|merchantpayin)$/,
    },
  },
};

const stripe: Layout = {
  name: "Stripe",
  signature: [["reporting_category"], ["created_utc"]],
  columns: { occurred_at: ["created_utc"], type: ["reporting_category"] },
  implied: { time_zone: "UTC" },
};

/** A sheet may write these without their minus sign. */
const ALWAYS_OUTWARD = ["refund", "chargeback", "payout"];

export const settlementsKind = defineFeed({
  name: "settlements",
  table: settlements,
  columns: {
    occurred_at: { type: instant, required: true },
    transaction_id: { type: exactText(200) },
    type: { type: oneOf(SETTLEMENT_TYPES), required: true },
    gross: { type: signedAmount, required: true },
    fee: { type: signedAmount, default: 0 },
    batch: { type: label(200), hasPlaceholders: true },
    terminal: { type: exactText(200), hasPlaceholders: true },
  },
  numbered: { column: "transaction_id", madeFrom: ["gross"] },
  mainAmount: "gross",
  layouts: [adyen, stripe],
  handMade: {
    columns: {
      occurred_at: [{ joined: ["Date", "Time"] }, ...titles("Created, Transaction date, Date time, Date")],
      transaction_id: titles("Balance transaction id, Id, Reference"),
      type: titles("Reporting category, Transaction type"),
      gross: titles("Gross amount, Amount"),
      fee: titles("Fees, Commission"),
      batch: titles("Batch number, Batch id, Automatic payout id, Payout id"),
      terminal: titles("Terminal id, Reader"),
    },
    words: {
      type: {
        sale: /^(charge|payment|purchase|refund failure|dispute reversal)$/,
        refund: /^(partial capture reversal|charge failure)$/,
        chargeback: /^dispute$/,
        fee: /^(stripe fee|network cost|tax|other adjustment|payout reversal|risk reserved funds)$/,
      },
    },
  },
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
