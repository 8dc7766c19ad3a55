import { expect, test } from "vitest";
import { readFeed, shown } from "./read-feed.ts";

const read = (kind, lines, options = {}) => readFeed(kind, Buffer.from(lines.join("\n")), options);

const ADYEN =
  "Psp Reference,Modification Reference,Creation Date,TimeZone,Type,Gross Currency,Gross Debit (GC),Gross Credit (GC),Net Currency,Net Debit (NC),Net Credit (NC),Markup (NC),Interchange (NC)";
const XERO = "ContactName,InvoiceNumber,InvoiceDate,Total,Type";
const SQUARE = "Date,Time,Total Collected,Card,Cash,Transaction ID";

// biome-ignore format: a file and its records
test.each([
  ["German directions", "bank_lines", ["Buchungstag;Verwendungszweck;Betrag;Soll/Haben", "14.03.2026;Miete;1.200,00;S", "14.03.2026;Karten;80,50;H"], "amount", ["-1200.00", "80.50"]],
  ["Dutch directions", "bank_lines", ["Datum;Naam / Omschrijving;Af Bij;Bedrag (ZAR)", "20260314;Huur;Af;12,00", "20260314;Pin;Bij;8,50"], "amount", ["-12.00", "8.50"]],
  ["French directions", "bank_lines", ["Date;Libellé;Montant;Sens", "14/03/2026;Loyer;12,00;De\u0301bit", "14/03/2026;CB;8,50;CREDIT"], "amount", ["-12.00", "8.50"]],
  ["Spanish types", "bank_lines", ["Fecha;Concepto;Importe;Tipo", "14/03/2026;Luz;12,00;Cargo", "14/03/2026;TPV;8,50;Abono"], "amount", ["-12.00", "8.50"]],
  ["signs beside types", "bank_lines", ["Date,Description,Amount,Type", "2026-03-14,Refund,5.00,DEBIT_CARD", "2026-03-14,Shop,-9.00,DEBIT_CARD"], "amount", ["5.00", "-9.00"]],
  ["an Italian till", "pos_checks", ["Data;Ora;Punto vendita;Scontrino;Metodo di pagamento;Importo;Stato", "14/03/2026;20:00;Bar;7;Contanti;9,50;Annullato"], "tender amount voided", ["cash 9.50 true"]],
  ["Portuguese bills", "invoices", ["Data;Fornecedor;Número da fatura;Valor;Tipo", "14/03/2026;Luz;7;9,50;Nota de crédito"], "total", ["-9.50"]],
  ["a zone in a till's header", "pos_checks", ["Closed (UTC),Outlet,Check,Tender,Amount", "2026-03-14 23:00,Bar,7,Cash,9.50"], "closed_at", ["2026-03-15 01:00"]],
  ["a zone in a joined header", "settlements", ["Date,Time (GMT-5),Type,Gross", "2026-03-14,10:00,sale,9.50"], "occurred_at", ["2026-03-14T15:00:00.000Z"]],
  ["both of Stripe's times", "settlements", ["created,created_utc,gross,reporting_category", "2026-03-14 05:00,2026-03-14 10:00,9.50,charge"], "occurred_at", ["2026-03-14T10:00:00.000Z"]],
  ["a cell's own zone", "settlements", ["Created (UTC),Type,Gross", "2026-03-14 10:00+01:00,sale,9.50"], "occurred_at", ["2026-03-14T09:00:00.000Z"]],
  ["Toast for one location", "pos_checks", ["Payment Id,Paid Date,Check #,Amount,Type", "1,3/4/26 9:15 PM,41,40.00,Credit"], "closed_at outlet", ["2026-03-04 21:15 Restaurant"]],
  ["foreign cards", "settlements", [ADYEN, "P1,M1,2026-03-14 10:00,CET,Settled,KWD,,5.125,ZAR,,296.00,1.00,3.00", "P1,M2,2026-03-14 11:00,CET,Refunded,KWD,5.125,,ZAR,301.00,,1.00,"], "gross fee", ["300.00 4.00", "-300.00 1.00"]],
  ["two refunds in a minute", "settlements", [ADYEN, "P1,M1,2026-03-14 10:00:05,CET,Refunded,ZAR,5.00,,ZAR,5.00", "P1,M2,2026-03-14 10:00:40,CET,Refunded,ZAR,5.00,,ZAR,5.00"], "transaction_id gross", ["P1 -5.00", "P1-2 -5.00"]],
  ["bills with no number", "invoices", [XERO, "Dairy,,2026-03-14,10.00,Bill", "Dairy,,2026-03-14,12.00,Bill"], "invoice_number copy total", ["no number 1 10.00", "no number 2 12.00"]],
  ["days within a report's range", "ad_spend", ["Campaign name,Day,Amount spent,Reporting starts,Reporting ends", "Spa,2026-03-14,4.00,2026-03-01,2026-03-31"], "date cost", ["2026-03-14 4.00"]],
])("reads %s", async (_, kind, lines, columns, expected) => {
  const { records, rejected, warnings } = await read(kind, lines);
  expect([...rejected, ...warnings]).toEqual([]);
  expect(shown(records, columns)).toEqual(expected);
});

// biome-ignore format: a file and its fault
test.each([
  ["an unknown direction", "bank_lines", ["Date,Description,Amount,Dr/Cr", "2026-03-14,Rent,5.00,X"], /^direction/],
  ["a blank direction", "bank_lines", ["Date,Description,Amount,Dr/Cr", "2026-03-14,Rent,5.00,"], /^direction/],
  ["a negative credit", "bank_lines", ["Date,Description,Amount,Dr/Cr", "2026-03-14,Rent,-5.00,CR"], /^direction/],
  ["spend over a range", "ad_spend", ["Reporting starts,Reporting ends,Campaign name,Amount spent", "2026-03-01,2026-03-31,Spa,4.00"], /by day/],
  ["spend by week", "ad_spend", ["Week,Campaign,Currency code,Cost", "2026-03-02,Spa,ZAR,4.00"], /by day/],
  ["an ad group twice", "ad_spend", ["Day,Campaign,Ad group,Currency code,Cost", "2026-03-02,Spa,A,ZAR,4.00", "2026-03-02,Spa,A,ZAR,4.00"], /^duplicate/],
  ["a refund twice", "settlements", [ADYEN, ...Array(2).fill("P1,M1,2026-03-14 10:00,CET,Refunded,ZAR,5.00,,ZAR,5.00")], /^duplicate/],
  ["a batch in another currency", "settlements", [ADYEN, "P1,M1,2026-03-14 10:00,CET,Settled,GBP,,5.00,EUR,,5.50,0.10,"], /^currency/],
  ["a sales credit note", "invoices", [XERO, "Tours,CN-1,2026-03-14,10.00,Sales credit note"], /sales invoice/],
  ["tenders short of the total", "pos_checks", [SQUARE, "2026-03-14,10:00,9.00,4.00,0.00,Q1"], /do not add up/],
])("rejects %s", async (_, kind, lines, reason) => {
  expect((await read(kind, lines)).rejected).toMatchObject([{ reason: expect.stringMatching(reason) }]);
});

// biome-ignore format: a file and its warning
test.each([
  ["an unclear type with no signs", "bank_lines", ["Date,Description,Amount,Type", "2026-03-14,Rent,5.00,Transfer"], /money in/, 1],
  ["Stripe's time with no zone", "settlements", ["created,gross,reporting_category", "2026-03-14 10:00,5.00,topup"], /hotel's clock/, 1],
  ["an account with no code", "accounts", ["*Code,*Name,*Type,*Tax Code", ",Savings,Bank,No VAT"], /no code/, 0],
])("warns of %s", async (_, kind, lines, reason, created) => {
  expect(await read(kind, lines)).toMatchObject({ created, rejected: [], warnings: [{ reason: expect.stringMatching(reason) }] });
});

test.each([
  ["CST", "America/New_York", "18:00"],
  ["CST", "Asia/Shanghai", "04:00"],
  ["IST", "Asia/Kolkata", "06:30"],
  ["IST", "Europe/Dublin", "11:00"],
  ["IST", "Asia/Jerusalem", "10:00"],
])("noon %s for a hotel in %s is %s UTC", async (zone, timeZone, time) => {
  const row = `P1,M1,2026-03-14 12:00,${zone},Settled,ZAR,,5.00,ZAR,,5.00`;
  const { records } = await read("settlements", [ADYEN, row], { timeZone });
  expect(shown(records, "occurred_at")).toEqual([`2026-03-14T${time}:00.000Z`]);
});

test("a mapped column keeps the zone in its header", async () => {
  const lines = ["Booked [Asia/Tokyo],Type,Gross", "2026-03-14 12:00,sale,5.00"];
  const { records } = await read("settlements", lines, { map: { "Booked [Asia/Tokyo]": "occurred_at" } });
  expect(shown(records, "occurred_at")).toEqual(["2026-03-14T03:00:00.000Z"]);
});
