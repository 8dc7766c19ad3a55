import { z } from "zod";
import type { ToolContext } from "../../../engine/tools/define.ts";
import { addDays } from "../../../kernel/dates.ts";
import { dateField, nameField } from "../../../kernel/fields.ts";
import { invalid, notFound } from "../../../kernel/refusal.ts";
import { type Sentence, say } from "../../../kernel/sentence.ts";
import { findHotel, type Property, propertyArgument } from "../../hotels/index.ts";
import { supplierKey } from "../rules/invoice-names.ts";
import { findDuplicateInvoices, firstComparedDate, invoiceExceptionId } from "../rules/invoices.ts";
import { isSameNumber } from "../rules/pos-checks.ts";
import type { Invoice } from "../rules/records.ts";
import { Finance } from "../store/feeds.ts";
import { defineProposal } from "./define-proposal.ts";
import type { Draft } from "./drafting.ts";

interface InvoiceNamed {
  readonly supplier?: string | undefined;
  readonly invoiceNumber: string;
  readonly date?: string | undefined;
  readonly copy?: number | undefined;
}

export const proposeInvoiceHold = defineProposal({
  name: "propose_invoice_hold",
  title: "Propose an invoice hold",
  description: "Asks a person to approve holding a supplier's invoice back from payment.",
  input: {
    property: propertyArgument,
    invoice_number: z.string().trim().min(1).max(200),
    supplier: nameField.optional(),
    invoice_date: dateField
      .optional()
      .describe("Needed when the number is used twice, or is over 4 months old."),
    copy: z
      .number()
      .int()
      .min(1)
      .max(9999)
      .optional()
      .describe("Of a bill entered more than once. Default: the last."),
  },
  example: { property: "cape-harbour", invoice_number: "CL-20931", reason: "It repeats an earlier invoice." },

  draft: async ({ property, supplier, invoice_number, invoice_date, copy }, context) =>
    draftInvoiceHold(
      await findHotel(property, context),
      { supplier, invoiceNumber: invoice_number, date: invoice_date, copy },
      context,
    ),
});

export async function draftInvoiceHold(
  hotel: Property,
  named: InvoiceNamed,
  context: ToolContext,
): Promise<Draft> {
  const last = named.date ?? addDays(context.now.slice(0, 10), 1);
  const invoices = await new Finance(context.scope, hotel).invoices({
    from: firstComparedDate(last),
    to: last,
  });
  const invoice = theOneNamed(named, invoices);
  const { date, supplier, invoiceNumber, copy, totalMinor } = invoice;
  if (totalMinor <= 0) throw invalid`That is a credit note or a voided bill, so there is nothing to hold.`;
  return {
    hotel,
    subject: invoiceExceptionId(invoice),
    amountMinor: totalMinor,
    fix: { kind: "invoice_hold", date, supplier, invoiceNumber, copy },
    consequences: [consequenceOf(invoice, invoices, hotel.currency)],
    preconditions: [],
  };
}

function theOneNamed(
  { supplier, invoiceNumber, date, copy }: InvoiceNamed,
  invoices: readonly Invoice[],
): Invoice {
  const matches = invoices
    .filter((invoice) => isSameNumber(invoice.invoiceNumber, invoiceNumber))
    .filter((invoice) => supplier === undefined || supplierKey(invoice.supplier) === supplierKey(supplier))
    .filter((invoice) => date === undefined || invoice.date === date)
    .filter((invoice) => copy === undefined || invoice.copy === copy);
  const exact = matches.filter((invoice) => invoice.invoiceNumber === invoiceNumber);
  const named = exact.length > 0 ? exact : matches;
  const invoice = named.at(-1);
  if (invoice === undefined) throw notFound`This hotel has no such invoice.`;
  if (new Set(named.map((match) => invoiceExceptionId({ ...match, copy: 1 }))).size > 1) {
    const choices = named.slice(-10).map((match) => `${match.supplier}, ${match.date}`);
    throw invalid`Several invoices have that number. Add supplier and invoice_date, one of: ${choices.join("; ")}.`;
  }
  return invoice;
}

function consequenceOf(invoice: Invoice, invoices: readonly Invoice[], currency: string): Sentence {
  const billOf = (entry: Invoice): string => invoiceExceptionId({ ...entry, copy: 1 });
  const copies = invoices.filter(
    (other) => billOf(other) === billOf(invoice) && other.invoiceNumber === invoice.invoiceNumber,
  ).length;
  if (copies > 1) {
    return say`This bill was entered ${copies} times. This holds copy ${invoice.copy} alone, counted in the order of the imported file.`;
  }
  const duplicate = findDuplicateInvoices(invoices, invoice.date, currency).find(
    ({ exceptionId }) => exceptionId === invoiceExceptionId(invoice),
  );
  return duplicate
    ? say`Invoice ${duplicate.original.invoiceNumber} of ${duplicate.original.date} is still paid as usual.`
    : say`The check does not take this invoice for a duplicate of an earlier one.`;
}
