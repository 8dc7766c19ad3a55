import { say } from "../../../kernel/sentence.ts";
import { firstReportedDate } from "../rules/findings.ts";
import { type DuplicateInvoice, findDuplicateInvoices, firstComparedDate } from "../rules/invoices.ts";
import { sumOf } from "../rules/sums.ts";
import { Finance } from "../store/feeds.ts";
import type { MorningCheck } from "./morning-check.ts";

export interface InvoiceTotals {
  readonly from: string;
  readonly count: number;
  /** Less credit notes. */
  readonly billedMinor: number;
}

export const supplierInvoices: MorningCheck<DuplicateInvoice, InvoiceTotals> = {
  name: "supplier_invoices",
  feeds: ["invoices"],
  reads: ({ date }) => [{ feed: "invoices", from: firstReportedDate(date), to: date }],

  async examine({ hotel, date }, { scope }) {
    const invoices = await new Finance(scope, hotel).invoices({ from: firstComparedDate(date), to: date });
    const from = firstReportedDate(date);
    const recent = invoices.filter((invoice) => invoice.date >= from);
    if (recent.length === 0) return say`Not checked: no invoice is dated from ${from} to ${date}.`;
    const billedMinor = sumOf(recent, ({ totalMinor }) => totalMinor);
    return {
      findings: findDuplicateInvoices(invoices, date, hotel.currency),
      summary: say`Invoices since ${from}, each compared with its supplier's earlier ones: ${recent.length}.`,
      totals: { from, count: recent.length, billedMinor },
    };
  },
};
