// What accounting programs export. docs/reference/import-formats.md lists the layouts.
import {
  date,
  exactText,
  freeText,
  oneOf,
  signedAmount,
  wholeNumber,
} from "../../../engine/importing/cells.ts";
import { defineKind } from "../../../engine/importing/define.ts";
import { type Layout, titles } from "../../../engine/importing/layout.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { ACCOUNT_PURPOSES, ACCOUNT_TYPES, accounts, invoices } from "../schema.ts";
import { defineFeed } from "./feed.ts";
import { AMOUNT, anyOf, CANCELLED, DATE, DESCRIPTION, STATUS, someOf, TOTAL, TYPE } from "./languages.ts";

const SALES = someOf(
  "sales, receivable, accrec, accreccredit, customer, ausgangsrechnung, vente, client, venta, emitida, vendita, venda, verkoop, verkoopfactuur",
);
const CREDIT_NOTE = someOf(
  "credit ?note, credit ?memo, accpaycredit, vendor credit, supplier credit, gutschrift, avoir, abono, nota de crédito, nota di credito, creditnota, creditfactuur",
);

const xero: Layout = {
  name: "Xero bills",
  signature: [["ContactName"], ["InvoiceNumber"], ["InvoiceDate"]],
  columns: { supplier: ["ContactName"], date: ["InvoiceDate"] },
  // Without digits, so that the check for duplicates compares such bills by amount alone.
  implied: { invoice_number: "no number" },
  repeatsFor: "description",
};

export const invoicesKind = defineFeed({
  name: "invoices",
  table: invoices,
  columns: {
    date: { type: date, required: true },
    supplier: { type: freeText(200), required: true },
    invoice_number: { type: exactText(255), required: true },
    copy: { type: wholeNumber(9999, { least: 1 }) },
    total: { type: signedAmount, required: true },
    due_date: { type: date },
    description: { type: freeText(10_000) },
  },
  numbered: { column: "copy" },
  period: { start: "date", end: "due_date" },
  mainAmount: "total",
  layouts: [xero],
  handMade: {
    columns: {
      date: [
        ...titles(
          "Invoice date, Bill date, Rechnungsdatum, Belegdatum, Date de facture, Date facture, Fecha de factura, Fecha factura, Data fattura, Data da fatura, Factuurdatum",
        ),
        ...DATE,
      ],
      supplier: titles(
        "Supplier name, Vendor, Vendor name, Contact, Lieferant, Kreditor, Fournisseur, Proveedor, Fornitore, Fornecedor, Leverancier",
      ),
      invoice_number: titles(
        "Invoice no, Invoice, Bill number, Bill no, Number, Rechnungsnummer, Rechnungsnr, Belegnummer, Numéro de facture, N° de facture, N° facture, Número de factura, Nº factura, Numero fattura, Número da fatura, Factuurnummer",
      ),
      total: [
        ...titles("Invoice total, Total amount, Gross, Amount, Rechnungsbetrag, Brutto, Factuurbedrag"),
        ...TOTAL,
        ...AMOUNT,
      ],
      due_date: titles(
        "Due, Fälligkeitsdatum, Fällig am, Échéance, Date d'échéance, Vencimiento, Fecha de vencimiento, Scadenza, Vencimento, Data de vencimento, Vervaldatum",
      ),
      description: DESCRIPTION,
      status: STATUS,
      type: [...titles("Invoice type, Transaction type, Document type, Belegart"), ...TYPE],
    },
  },
  inputs: { status: { type: freeText(200) }, type: { type: freeText(200) } },

  combine(row) {
    const type = row.text("type");
    if (SALES.test(type)) {
      throw invalid`type: a sales invoice is money owed to the hotel; export the bills from suppliers instead`;
    }
    if (CANCELLED.test(row.text("status"))) return { total: 0 };
    const total = CREDIT_NOTE.test(type) ? row.amount("total") : undefined;
    return { total: total && -Math.abs(total) };
  },
});

const xeroChart: Layout = {
  name: "Xero chart",
  signature: [["Code"], ["Name"], ["Type"], ["Tax Code"]],
  columns: {},
  skip: [
    {
      column: "code",
      when: /^$/,
      cause: "account with no code",
      warning: "skipped, because the account has no code",
    },
  ],
};

export const accountsKind = defineKind({
  name: "accounts",
  perHotel: false,
  table: accounts,
  columns: {
    code: { type: exactText(64), required: true },
    name: { type: freeText(200), required: true },
    type: { type: oneOf(ACCOUNT_TYPES), required: true },
    purpose: { type: oneOf(ACCOUNT_PURPOSES), hasPlaceholders: true },
  },
  layouts: [xeroChart],
  handMade: {
    columns: {
      code: titles(
        "Account code, Account number, Account no, Number, Kontonummer, Konto, Numéro de compte, Compte, Código, Cuenta, Codice, Conto, Conta, Rekeningnummer",
      ),
      name: titles(
        "Account name, Account, Kontoname, Bezeichnung, Intitulé, Libellé, Nom, Nombre, Nome, Naam, Omschrijving",
      ),
      type: [...titles("Account type, Class, Kontoart"), ...TYPE],
    },
    words: {
      type: {
        asset:
          /\bassets?$|^(bank|inventory|prepayment|accounts receivable|current|fixed|aktiva|actif|activo|attivit[aà]|attivo|ativo|activa)$/,
        liability:
          /\bliabilit(y|ies)$|^(accounts payable|vat|gst|sales tax|credit card|unpaid expense claims|historical|rounding|tracking|passiva|passif|pasivo|passivit[aà]|passivo)$/,
        equity: anyOf(
          "retained earnings, eigenkapital, capitaux propres, patrimonio neto, patrimonio netto, capital próprio, eigen vermogen",
        ),
        income: anyOf(
          "revenue, sales?, other income, ertrag, erlöse, produits?, ingresos?, ricavi, receitas?, rendimentos, opbrengsten, omzet",
        ),
        expense:
          /\bexpenses?$|^(direct costs|overheads?|depreciation|cost of (goods sold|sales)|aufwand|charges?|gastos?|costi|despesas?|kosten)$/,
      },
    },
  },
});
