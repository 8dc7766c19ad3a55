import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readFeed, shown } from "./read-feed.ts";

const sample = (name) => readFileSync(`test/fixtures/finance/${name}`, "utf8");

const read = (name, bytes = Buffer.from(sample(name))) => readFeed(name.split("-")[0], bytes);

// biome-ignore format: a line for each record
const SAMPLES = [
  ["postings-opera.txt", "OPERA journal", "date amount type room", [
    "2026-03-14 250.00 charge 214", "2026-03-14 135.50 charge 214",
    "2026-03-14 -1200.00 payment 108", "2026-03-14 -40.00 credit 108",
  ]],
  ["pos_checks-simphony.csv", "Simphony", "closed_at tender part amount tip voided", [
    "2026-03-14 23:47 room 1 385.50 0.00 false", "2026-03-15 00:20 card 1 600.00 60.00 false",
    "2026-03-15 00:20 card 2 600.00 0.00 false", "2026-03-14 14:05 other 1 90.00 0.00 true",
  ]],
  ["pos_checks-toast.csv", "Toast", "closed_at tender amount tip voided", [
    "2026-03-04 21:15 card 40.00 8.50", "2026-03-04 21:30 room 22.25 0.00", "2026-03-04 21:45 card 18.00 0.00 true",
  ]],
  ["settlements-adyen.csv", "Adyen", "occurred_at type gross fee", [
    "2026-03-14T22:30:00.000Z sale 660.00 13.20", "2026-03-14T19:12:00.000Z refund -20.00 0.00",
    "2026-03-15T01:00:00.000Z fee -1.50", "2026-03-15T01:00:00.000Z payout -625.30",
  ]],
  ["settlements-stripe.csv", "Stripe", "occurred_at type gross fee", [
    "2026-03-14T22:30:00.000Z sale 660.00 13.20", "2026-03-14T19:12:00.000Z refund -20.00 0.00",
    "2026-03-15T01:00:00.000Z payout -626.80 0.00",
  ]],
  ["pos_checks-square.csv", "Square", "closed_at check_number tender amount tax tip", [
    "2026-03-14 12:10 Qx1 card 27.00 6.00 3.00", "2026-03-14 12:10 Qx1 cash 19.00 0.00",
    "2026-03-14 13:00 Qx2 room 23.00 3.00 0.00", "2026-03-14 13:30 Qx1 card -11.50 -1.50 0.00",
  ]],
  ["settlements-stripe-history.csv", "Stripe balance history", "occurred_at type gross", [
    "2026-03-14T22:30:00.000Z sale 660.00", "2026-03-15T08:00:00.000Z chargeback -90.50",
    "2026-03-16T08:00:00.000Z sale 90.50", "2026-03-16T09:00:00.000Z fee -4.00", "2026-03-16T10:00:00.000Z fee -50.00",
  ]],
  ["ad_spend-meta.csv", "Meta Ads", "date channel campaign cost", [
    "2026-03-13 Meta Ads Autumn 130.75", "2026-03-13 Meta Ads Weddings 0.00", "2026-03-14 Meta Ads Autumn 80.00",
  ]],
  ["bank_lines-direction.csv", "hotel-tools", "date amount", ["2026-03-15 1625.30", "2026-03-16 -12.50"]],
  ["invoices-xero.csv", "Xero bills", "date invoice_number total description", [
    "2026-03-13 CL-1 8740.00 Towels\nSheets", "2026-03-14 CN-1 -120.50 Torn towels", "2026-03-14 77 0.00 Coffee",
  ]],
  ["ad_spend-google.csv", "Google Ads", "date channel cost", ["2026-03-13 Google Ads 1020.55", "2026-03-14 Google Ads 0.00"]],
  ["bank_lines-statement.csv", "hotel-tools", "date amount", ["2026-03-15 625.30", "2026-03-15 -12.00"]],
  ["accounts-xero.csv", "Xero chart", "code type", ["090 asset", "610 asset", "205 income", "404 expense"]],
  ["room_stats-sheet.csv", "hotel-tools", "rooms_sold room_revenue food_beverage", ["41 102500.50 18400.00", "44 118800.00 21050.25"]],
  ["budgets-sheet.csv", "hotel-tools", "month amount", ["2026-03 30400.00", "2026-04 28000.50"]],
];

test.each(SAMPLES)("%s is read as %s", async (name, layout, columns, expected) => {
  const { records, ...report } = await read(name);
  expect(report).toMatchObject({ layout, rejected: [] });
  expect(shown(records, columns)).toEqual(expected);
});

test("Google's report for Excel, in UTF-16 with tabs, gives the same rows", async () => {
  const name = "ad_spend-google.csv";
  const tabbed = sample(name).replace(/"[^"]*"|,/g, (match) => (match === "," ? "\t" : match));
  expect((await read(name, Buffer.from(`\ufeff${tabbed}`, "utf16le"))).records).toEqual(
    (await read(name)).records,
  );
});

test("an unknown tender, a foreign currency and an unclear zone are each rejected by row", async () => {
  const reasonsIn = async (name, from, to) =>
    (await read(name, Buffer.from(sample(name).replace(from, to)))).rejected.map(
      ({ row, reason }) => `${row} ${reason}`,
    );
  expect(await reasonsIn("pos_checks-simphony.csv", "Room Charge", "Barter")).toEqual([
    expect.stringMatching(/^2 tender/),
  ]);
  expect(await reasonsIn("settlements-stripe.csv", "zar", "usd")).toEqual([
    expect.stringMatching(/^2 currency/),
  ]);
  expect(await reasonsIn("settlements-adyen.csv", "CET", "CST")).toEqual([
    expect.stringMatching(/^2 .*time zone/),
  ]);
});

test.each([
  ["pos_checks-simphony.csv", /50608/, '"50,608"'],
  ["pos_checks-simphony.csv", /Pool Bar/, "Pool\u00a0Bar"],
  ["postings-opera.txt", /\t214\t/, "\t214.0\t"],
  ["invoices-xero.csv", /Café/, "Cafe\u0301"],
  // One line of a bill, which must not become a bill of its own.
  ["invoices-xero.csv", /Coastal Linen/, "Coastal\u00a0Linen"],
  ["invoices-xero.csv", /ZAR/, "zar"],
  ["invoices-xero.csv", /8740/, "８７４０"],
])("%s gives the same records with %s saved as %j", async (name, clean, saved) => {
  const { records } = await read(name, Buffer.from(sample(name).replace(clean, saved)));
  expect(records).toEqual((await read(name)).records);
});
