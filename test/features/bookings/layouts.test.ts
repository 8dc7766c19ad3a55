import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { csvHeader, csvRows } from "../../../src/engine/importing/csv.ts";
import { CLI_LIMITS, TYPED_NUMBER } from "../../../src/engine/importing/files/file.ts";
import { bytesOf, openFile } from "../../../src/engine/importing/files/open.ts";
import { runImport } from "../../../src/engine/importing/importer.ts";
import { emptyTally } from "../../../src/engine/importing/report.ts";
import { bookingsKind } from "../../../src/features/bookings/import-kind.ts";
import { formatAmount, money } from "../../../src/kernel/money.ts";

const SEEDED = { seed: 4, numRuns: 150 };
const HEADER = "booking_id|guest_name|check_in|check_out|total";
const STAY = "2027-02-20|2027-02-22";

/** Cells are separated by "|", and "#" starts a workbook's number cell. */
const sheetOf = (name, lines) => ({
  name,
  rows: () => lines.map((line) => line.split("|").map((cell) => cell.replace(/^#(?=\d)/, TYPED_NUMBER))),
});
const workbook = (sheets) => ({
  format: "xlsx",
  isWorkbook: true,
  sheets: Object.entries(sheets).map(([name, lines]) => sheetOf(name, lines)),
});

async function read(source, { currency = "EUR", ...options } = {}) {
  const file = Array.isArray(source)
    ? { format: "csv", isWorkbook: false, sheets: [sheetOf("", source)] }
    : source;
  const records = [];
  const send = async (rows) => {
    records.push(...rows.map(({ cells }) => cells));
    return { ...emptyTally(), created: rows.length };
  };
  const destination = { hotels: new Map([["inn", { currency }]]), send };
  return { ...(await runImport(bookingsKind, file, { ...options, dryRun: true }, destination)), records };
}

const priced = (...totals) => [HEADER, ...totals.map((total, n) => `B${n}|Ida|${STAY}|${total}`)];
const dated = (...stays) => [`${HEADER}|nights`, ...stays.map((stay, n) => `B${n}|Ida|${stay}`)];

describe("layouts", () => {
  test("an OPERA export of two hotels is not poured into one", async () => {
    const rows = [
      "RESORT|RESV_NAME_ID|FULL_NAME|TRUNC_BEGIN|TRUNC_END",
      `LIS|81|Ida|${STAY}`,
      `lis|82|Ola|${STAY}`,
    ];
    expect((await read(rows)).records).toHaveLength(2);
    await expect(read([...rows, `OPO|83|Rui|${STAY}`])).rejects.toThrow("Row 4 has another RESORT");
  });

  test("a repeated row may spell its dates another way, but not name other days", async () => {
    const report = await read([
      "RESV_NAME_ID|FULL_NAME|TRUNC_BEGIN|TRUNC_END|TRACE_TEXT",
      "81|Ida|03-FEB-27|05/02/27|Cot",
      "81|Ida|03/02/27|05-FEB-27|Taxi",
      "81|Ida|03/02/27|06-FEB-27|Cake",
    ]);
    expect(report).toMatchObject({ records: [{ notes: "Cot\nTaxi" }], rejected: [{ row: 4 }] });
  });

  test("an email of N/A is blank, and nights may carry their unit", async () => {
    const report = await read([
      "Reservation Number|Guest Name|Email|Check In|LoS",
      "1|Na|N/A|2027-02-20|2 nights",
    ]);
    expect(report.records).toMatchObject([{ guest_name: "Na", guest_email: null, check_out: "2027-02-22" }]);
  });

  test("OPERA: traces merge, pseudo rooms and the footer are skipped, and cards are never read", async () => {
    const stay = "81|Berg, Ida|03-FEB-27|05/02/27|DLX|CKIN|80|160|5555555555554444";
    const report = await read([
      "RESV_NAME_ID|FULL_NAME|TRUNC_BEGIN|TRUNC_END|ROOM_CATEGORY_LABEL|RESV_STATUS|SHARE_AMOUNT|SHARE_AMOUNT_PER_STAY|CREDIT_CARD_NUMBER|TRACE_TEXT",
      `${stay}|Cot`,
      "82|House|01-FEB-27|28-FEB-27|PI|CKIN|0|0",
      "83|Roy, Al|06-FEB-27|07-FEB-27|STD|CXL|70.5|70.5",
      `${stay}|Taxi`,
      "SUM_NIGHTS|SUM_ROOMS",
      "3|2",
    ]);
    expect(report).toMatchObject({
      layout: "OPERA",
      rejected: [],
      skipped: { "pseudo room": 1, "repeated row": 1, footer: 2 },
      control_totals: { EUR: "230.50" },
      records: [
        { booking_id: "83", status: "cancelled" },
        { booking_id: "81", check_out: "2027-02-05", status: "in_house", rate: "80.00", notes: "Cot\nTaxi" },
      ],
    });
    expect(JSON.stringify(report)).not.toContain("4444");
  });

  test("Mews: the second sheet, joined names, number cells and a total row", async () => {
    const Reservations = [
      "Number|Last name|First name|Status|Arrival|Departure|Average rate (nightly)|Total amount",
      "#77|Berg|Ida|Optional|2027-02-03T15:00:00|2027-02-06T11:00:00|#33.3666666667|#100.10000000000001",
      "Total|||||||#100.1",
    ];
    expect(await read(workbook({ Parameters: ["Start|2027-02-01"], Reservations }))).toMatchObject({
      layout: "Mews",
      sheet: "Reservations",
      skipped: { "total row": 1 },
      records: [
        { booking_id: "77", guest_name: "Ida Berg", status: "pending", rate: "33.37", total: "100.10" },
      ],
    });
    const twice = workbook({ May: Reservations, June: Reservations });
    await expect(read(twice)).rejects.toThrow("--sheet");
    expect((await read(twice, { sheet: "june" })).sheet).toBe("June");
  });

  test.each([
    [
      "Cloudbeds",
      "Name|Reservation Number|Check in Date|Check out Date|Grand Total|Status|Document Number",
      "Ida Berg|009|02/03/2027|02/15/2027|1,300.00|In-House|P998877",
      { booking_id: "009", check_out: "2027-02-15", status: "in_house" },
    ],
    [
      "Booking.com",
      "Book number|Booked by|Guest name(s)|Check-in|Check-out|Status|Price",
      "55|Ida Berg||2027-02-03|2027-02-04|cancelled_by_hotel|1300 EUR",
      { status: "cancelled" },
    ],
    [
      "Airbnb",
      "Confirmation code|Status|Guest name|Start date|End date|# of nights|Listing|Earnings",
      "HMX|Past guest|Ida Berg|3/2/2027|6/2/2027|3|Attic|€1.300,00",
      { status: "checked_out", room_type: "Attic" },
    ],
    [
      "Little Hotelier",
      "Reservation Number|Guest Name|Check In|LoS|Total Amount",
      "LH1|Ida Berg|3 Feb 2027|2.0|1300",
      { check_out: "2027-02-05" },
    ],
  ])("%s", async (layout, header, row, record) => {
    expect(await read([header, row])).toMatchObject({
      layout,
      records: [{ guest_name: "Ida Berg", check_in: "2027-02-03", total: "1300.00", ...record }],
    });
  });

  test("a hand-made sheet, with a column mapped", async () => {
    const header = "Folio| GUEST |Arrival date|Departure date|Total (€)|Passport";
    const lines = [
      "Spring",
      "",
      header,
      `F1|Ida|${STAY}|89,-`,
      header,
      `F2|Al|${STAY}`,
      "Total||||89",
      "Page 1 of 1",
    ];
    expect(await read(lines, { map: { folio: "booking_id" } })).toMatchObject({
      header_row: 3,
      created: 2,
      columns_used: { Folio: "booking_id", GUEST: "guest_name" },
      ignored_columns: ["Passport"],
      skipped: { "repeated header": 1, "total row": 1, note: 1 },
      warnings: [{ row: 8 }],
      control_totals: { EUR: "89.00" },
    });
    await expect(read(lines)).rejects.toThrow('--map "Their column=booking_id"');
    await expect(read(lines, { map: { Folio: "folio" } })).rejects.toThrow("Choose from");
  });

  test.each([
    ["B1|Ida", "check_in is required"],
    ["B1", "guest_name is required"],
    [`Total||${STAY}|5`, "guest_name is required"],
    ["B1;Ida Berg;2027-02-20;2027-02-22", "guest_name is required"],
    [`7.7E+10|Ida|${STAY}`, "lost digits"],
    [`B1|Ida|${STAY}|$5`, "hotel's currency"],
    [`B1|Ida|${STAY}|(5.00)`, "negative"],
    [`B1|Ida|${STAY}|5.00-`, "negative"],
    [`B1|Ida|${STAY}|1.234`, "--decimal"],
    [`B1|Ida|${STAY}|1.23E+03`, "exponent"],
    ["B1|Ida|27-02-20|27-02-22", "four digits"],
  ])("%s is rejected, not skipped", async (line, cause) => {
    expect((await read([HEADER, line])).rejected).toEqual([
      { row: 2, reason: expect.stringContaining(cause) },
    ]);
  });
});

describe("the whole file decides", () => {
  test.each([
    ["dmy", ["03/04/2027|05/04/2027", "13/04/2027|14/04/2027"]],
    ["mdy", ["03/04/2027|04/04/2027||31"]],
    ["mdy", ["01/12/2027|02/01/2027"]],
    [null, ["03/03/2027|04/04/2027"]],
  ])("the order %s from %j", async (order, stays) => {
    expect(await read(dated(...stays))).toMatchObject({ date_order: order, rejected: [] });
  });

  test("a later row that contradicts it is rejected", async () => {
    const stays = dated("13/04/2027|14/04/2027", "04/13/2027|04/14/2027", "04/03/2027|04/05/2027||2");
    expect((await read(stays)).rejected).toMatchObject([{ row: 3 }, { row: 4 }]);
    expect((await read(priced("5.50", "5,50"))).rejected).toMatchObject([{ row: 3 }]);
  });

  test.each([
    ["1234.00", ["1.234", "5,50"], {}],
    ["1234.00", ["1.234"], { decimal: "comma" }],
    ["1234.00", ["1,234"], { currency: "USD" }],
    ["1234", ["¥1.234"], { currency: "JPY" }],
    ["1.234", ["1.234"], { currency: "KWD" }],
  ])("the amount %s from %j and %j", async (total, totals, options) => {
    expect((await read(priced(...totals), options)).records[0].total).toBe(total);
  });
});

describe("properties", () => {
  const days = fc.date({ min: new Date("1990-01-01"), max: new Date("2060-01-01"), noInvalidDate: true });

  test("a date survives every spelling", async () => {
    const locales = fc.constantFrom("en-US", "en-GB", "de", "fr", "es", "it", "pt", "nl");
    const styles = fc.constantFrom("short", "medium", "long", "full");
    const times = fc.constantFrom("", " 14:00", " 2:00 PM", ", 00:00:00");
    const survives = fc.asyncProperty(days, locales, styles, times, async (day, locale, dateStyle, time) => {
      const iso = day.toISOString().slice(0, 10);
      const local = day.toLocaleDateString(locale, { dateStyle, timeZone: "UTC" }) + time;
      const serial = Date.parse(iso) / 86_400_000 + 25_569;
      const spellings = [local, day.toISOString(), iso.replaceAll("-", ""), iso.replaceAll("-", "/"), serial];
      const lines = dated(...spellings.map((text) => `${text}|${iso}`));
      const { records } = await read(lines, { dateOrder: locale === "en-US" ? "mdy" : "dmy" });
      expect(
        records.map(({ check_in }) => check_in),
        local,
      ).toEqual(spellings.map(() => iso));
    });
    await fc.assert(survives, SEEDED);
  });

  test("an amount survives every spelling", async () => {
    const locales = fc.constantFrom("en-US", "en-IN", "de", "de-CH", "fr", "nl", "pt-BR", "sv");
    const currencies = fc.constantFrom("USD", "EUR", "GBP", "CHF", "INR", "JPY", "KRW");
    const displays = fc.constantFrom("code", "narrowSymbol");
    const survives = fc.asyncProperty(
      fc.nat(),
      locales,
      currencies,
      displays,
      async (minor, locale, currency, currencyDisplay) => {
        const plain = formatAmount(money(minor, currency));
        const text = Number(plain).toLocaleString(locale, { style: "currency", currency, currencyDisplay });
        expect((await read(priced(text), { currency })).records[0]?.total, text).toBe(plain);
      },
    );
    await fc.assert(survives, SEEDED);
  });

  test("export then import is the identity", { tags: ["slow"] }, async () => {
    const words = fc.constantFrom(
      "Total",
      "Page 1",
      "guest_name",
      "-",
      "n/a",
      '="7"',
      "'=1",
      "a;b",
      "é\n😀",
      "007",
    );
    const currencies = fc.constantFrom("EUR", "JPY", "KWD");
    const identity = fc.asyncProperty(
      words,
      words,
      days,
      fc.nat(99_999),
      currencies,
      async (id, text, day, minor, currency) => {
        const iso = day.toISOString().slice(0, 10);
        const total = formatAmount(money(minor, currency));
        const record = {
          booking_id: id,
          guest_name: text,
          check_in: iso,
          check_out: iso,
          notes: text,
          total,
        };
        const bytes = Buffer.from(csvHeader(bookingsKind) + csvRows(bookingsKind, [record]));
        expect((await read(await openFile(bytesOf(bytes), CLI_LIMITS), { currency })).records).toMatchObject([
          record,
        ]);
      },
    );
    await fc.assert(identity, SEEDED);
  });
});
