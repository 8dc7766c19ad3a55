// What card processors export. docs/reference/import-formats.md lists the layouts.
import { exactText, instant, label, oneOf, signedAmount } from "../../../engine/importing/cells.ts";
import type { InputRow } from "../../../engine/importing/kind.ts";
import { type Layout, titles } from "../../../engine/importing/layout.ts";
import { SETTLEMENT_TYPES, settlements } from "../schema.ts";
import { defineFeed, differenceOf } from "./feed.ts";
import { AMOUNT, anyOf, DATE, DATE_AND_TIME, REFERENCE, TIME_ZONE, TYPE } from "./languages.ts";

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
    modification: ["Modification Reference"],
    commission: ["Commission (NC)"],
    markup: ["Markup (NC)"],
    scheme_fees: ["Scheme Fees (NC)"],
    interchange: ["Interchange (NC)"],
  },
  // Each partial refund or capture has its payment's reference.
  toldApartBy: ["modification", "gross_debit", "gross_credit"],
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

/** What moves Stripe's balance and is neither a taking nor a payout is kept as a fee. */
const STRIPE_WORDS = {
  type: {
    refund: /^payment (refund|failure refund|reversal)$/,
    fee: /^(contribution|currency conversion|unreconciled customer funds|payment unreconciled|tax fee|payout (cancel|failure|minimum balance .+)|(advance|anticipation|application fee|climate|connect|financing|issuing|obligation|payment network|platform earning|reserved?|stripe|topup|transfer)( .+)?)$/,
  },
};

const stripe: Layout = {
  name: "Stripe",
  signature: [["reporting_category"], ["created_utc"]],
  columns: { occurred_at: ["created_utc"], type: ["reporting_category"] },
  words: STRIPE_WORDS,
};

const stripeInChosenZone: Layout = {
  ...stripe,
  signature: [["reporting_category"], ["created"]],
  columns: { ...stripe.columns, occurred_at: ["created"] },
  caution:
    "created names no zone, so it is read on the hotel's clock unless a time_zone is given; export created_utc to be sure",
};

const stripeHistory: Layout = {
  name: "Stripe balance history",
  signature: [["id"], ["Type"], ["Source"], ["Net"]],
  columns: {},
  words: STRIPE_WORDS,
};

const ADYEN_FEES = ["commission", "markup", "scheme_fees", "interchange"];
/** Stripe's balance history calls a dispute an adjustment. Its source's id gives it away. */
const DISPUTE_ID = /^(dp|du|pdp)_/;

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
  layouts: [adyen, stripe, stripeInChosenZone, stripeHistory],
  handMade: {
    columns: {
      occurred_at: [
        ...DATE_AND_TIME,
        ...titles("Created, Created date, Created at, Transaction date, Date time, Date"),
        ...DATE,
      ],
      time_zone: TIME_ZONE,
      transaction_id: [...titles("Balance transaction id, Id, Reference, Transaktions-ID"), ...REFERENCE],
      type: [...titles("Reporting category, Transaction type"), ...TYPE],
      gross: [...titles("Gross amount, Amount, Brutto, Brut, Montant brut, Bruto, Lordo"), ...AMOUNT],
      fee: titles("Fees, Commission, Gebühr, Gebühren, Frais, Comisión, Commissione, Comissão, Taxa, Kosten"),
      batch: titles("Batch number, Batch id, Automatic payout id, Payout id"),
      terminal: titles("Terminal id, Reader"),
    },
    words: {
      type: {
        sale: anyOf(
          "charge, payment, purchase, refund failure, dispute reversal, zahlung, verkauf, paiement, vente, pago, venta, pagamento, vendita, venda, betaling, verkoop",
        ),
        refund: anyOf(
          "partial capture reversal, charge failure, erstattung, rückerstattung, remboursement, reembolso, devolución, rimborso, terugbetaling",
        ),
        chargeback: anyOf(
          "dispute, rückbuchung, litige, contracargo, contestazione, contestação, terugboeking",
        ),
        payout: anyOf("auszahlung, virement, versement, liquidación, bonifico, repasse, uitbetaling"),
        fee: anyOf(
          "stripe fee, network cost, tax, other adjustment, payout reversal, risk reserved funds, gebühr, frais, comisión, commissione, comissão, taxa, kosten",
        ),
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
    modification: { type: exactText(200) },
    source: { type: exactText(200) },
    ...Object.fromEntries(ADYEN_FEES.map((name) => [name, { type: signedAmount }])),
  },

  combine(row) {
    const net = differenceOf(row, "net_credit", "net_debit");
    if (net !== undefined && isForeignCard(row)) {
      const fee = ADYEN_FEES.reduce((sum, name) => sum + (row.amount(name) ?? 0), 0);
      return { gross: net + fee, fee, currency: row.hotelCurrency };
    }
    const stated = row.amount("gross") ?? differenceOf(row, "gross_credit", "gross_debit");
    // A fee or a payout has only a net amount.
    const gross = stated ?? net;
    const netCurrency = row.text("net_currency");
    const hasOneCurrency = netCurrency === "" || netCurrency === row.text("currency");
    const fee =
      row.amount("fee") ??
      (stated !== undefined && net !== undefined && hasOneCurrency ? stated - net : undefined);
    return {
      type: adjustmentType(row, gross),
      gross:
        gross !== undefined && ALWAYS_OUTWARD.includes(row.text("type").toLowerCase())
          ? -Math.abs(gross)
          : gross,
      fee,
      currency: stated === undefined && netCurrency ? netCurrency : undefined,
    };
  },
});

/** Charged in another currency and settled in the hotel's. Without its fees, its gross cannot be known. */
function isForeignCard(row: InputRow): boolean {
  const isOwn = (name: string): boolean => row.text(name).toUpperCase() === row.hotelCurrency;
  const showsFees = ADYEN_FEES.some((name) => row.title(name) !== "");
  return row.text("currency") !== "" && !isOwn("currency") && isOwn("net_currency") && showsFees;
}

function adjustmentType(row: InputRow, gross = 0): string | undefined {
  if (row.text("type").toLowerCase() !== "adjustment" || row.title("source") === "") return undefined;
  if (!DISPUTE_ID.test(row.text("source"))) return "fee";
  return gross < 0 ? "chargeback" : "sale";
}
