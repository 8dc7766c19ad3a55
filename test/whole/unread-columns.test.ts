import { expect, test } from "vitest";
import { kindNamed } from "../../src/engine/importing/define.ts";
import { FEATURES } from "../../src/features.ts";
import { readLines } from "../support/read-file.ts";

const FILES = {
  bookings: ["Id;Guest;From;To", "Ida;2027-02-20;2027-02-22"],
  invoices: ["Number;Supplier;Date;Amount", "Linen Co;2027-02-20;40"],
  bank_lines: ["Description;Date;Amount", "2027-02-20;40"],
};

/** The warnings for a plain file of that kind with more columns. */
async function warningsFor(kind, titles, cells, options) {
  const [header, row] = FILES[kind];
  const lines = [`${header};${titles}`, ...cells.map((cell, n) => `R${n};${row};${cell}`)];
  const report = await readLines(kindNamed(FEATURES, kind), lines, options);
  expect(report.records).toHaveLength(cells.length);
  return report.warnings.map(({ reason }) => reason);
}

test.each([
  ["a status", "bookings", "StayStatus", ["1"]],
  ["a status", "bookings", "Aufenthaltsstatus", ["1"]],
  ["a status", "bookings", "État du dossier", ["1"]],
  ["a status", "bookings", "Situación actual", ["1"]],
  ["a status", "bookings", "Cancellation date", ["", "2027-01-05"]],
  ["a status", "bookings", "Info", ["", "Cancelada"]],
  ["a status", "bank_lines", "Stato movimento", ["1"]],
  ["a total", "bookings", "Price", ["90"]],
  ["a total", "bookings", "Logisumsatz", ["90"]],
  ["a total", "bookings", "Prix du séjour", ["90"]],
  ["a total", "bookings", "Importe estancia", ["90"]],
  ["a total", "bookings", "Preço", ["90"]],
  ["a total", "bookings", "Totale soggiorno", ["90"]],
  ["a total", "invoices", "Total incl. levy", ["48"]],
  ["the direction", "invoices", "Dr/Cr", ["1"]],
  ["the direction", "invoices", "Soll/Haben-Kennzeichen", ["1"]],
  ["the direction", "invoices", "Sens", ["1"]],
  ["the direction", "invoices", "Tipo de apunte", ["Compra", "Devolución"]],
  ["the direction", "bank_lines", "Flag", ["D", "C"]],
  ["the direction", "bank_lines", "Mov.", ["Addebito"]],
])("%s left out of %s is named: %s", async (looks, kind, title, cells) => {
  expect(await warningsFor(kind, title, cells)).toEqual([
    expect.stringContaining(`"${title}" looks like ${looks}`),
  ]);
  expect(await warningsFor(kind, title, cells, { map: { [title]: "ignore" } })).toEqual([]);
});

test("a column with no title is named by its place, and its cells are not repeated", async () => {
  const [warning] = await warningsFor("bookings", "", ["", "Cancelled by Ida"]);
  expect(warning).toMatch(/^column 5, .* looks like a status/);
  expect(warning).not.toContain("Ida");
});

test.each([
  ["bookings", "Status;Payment status", ["confirmed;Failed"]],
  ["bookings", "Total;Commission amount;Total paid", ["90;9;0"]],
  ["bookings", "Country;CC;Source;Title", ["IN;Visa;Walk in;Mr"]],
  ["bank_lines", "Balance;Category", ["900;Laundry"]],
])("%s with %s needs no warning", async (kind, titles, cells) => {
  expect(await warningsFor(kind, titles, cells)).toEqual([]);
});
