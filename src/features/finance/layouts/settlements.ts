// What card processors export. docs/import-formats.md lists the layouts.
import { type HandMade, type Layout, titles } from "../../../engine/importing/layout.ts";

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

export const SETTLEMENT_LAYOUTS: readonly Layout[] = [adyen, stripe];

export const HAND_MADE_SETTLEMENTS: HandMade = {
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
};
