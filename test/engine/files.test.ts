import { gzipSync } from "node:zlib";
import { CFB, utils, write } from "@e965/xlsx";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { progressBar } from "../../src/cli/progress-bar.ts";
import {
  CLI_LIMITS,
  TYPED_NUMBER,
  UPLOAD_LIMITS,
  uploadLimitsOf,
} from "../../src/engine/importing/files/file.ts";
import { bytesOf, openFile } from "../../src/engine/importing/files/open.ts";
import { Refusal } from "../../src/kernel/refusal.ts";

async function read(content, limits = UPLOAD_LIMITS, encoding = undefined) {
  const bytes = typeof content === "function" ? content : bytesOf(Buffer.from(content));
  const file = await openFile(bytes, limits, encoding);
  const sheets = await Promise.all(file.sheets.map(({ rows }) => Array.fromAsync(rows())));
  return { format: file.format, names: file.sheets.map(({ name }) => name), rows: sheets[0] };
}

function workbook(bookType, sheets, Workbook = {}) {
  const book = { ...utils.book_new(), Workbook };
  for (const [name, rows] of Object.entries(sheets))
    utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
  return write(book, { bookType, type: "buffer", compression: true, bookSST: true });
}

function archive(fileType, parts, container = CFB.utils.cfb_new()) {
  for (const [name, content] of Object.entries(parts))
    CFB.utils.cfb_add(container, name, Buffer.from(content));
  return Buffer.from(CFB.write(container, { fileType, type: "buffer", compression: true }));
}

function withSheetXml(xml) {
  const container = CFB.read(workbook("xlsx", { Stays: [["id"]] }), { type: "buffer" });
  return archive("zip", { "/xl/worksheets/sheet1.xml": `<worksheet>${xml}</worksheet>` }, container);
}

describe("text", () => {
  const TABLE = [["Arrivals, March"], [""], ["id", "name", "total"], ["1", "Müller, Zoë", "1.200,50 €"]];
  const utf16 = (text) => Buffer.from(text, "utf16le");
  const ENCODINGS = [
    ["UTF-8", (text) => Buffer.from(text)],
    ["UTF-8", (text) => Buffer.from(`\uFEFF${text}`)],
    ["utf-16le", utf16, "utf-16le"],
    ["UTF-16LE", (text) => utf16(`\uFEFF${text}`)],
    ["utf-16be", (text) => utf16(text).swap16(), "utf-16be"],
    ["UTF-8", (text) => Buffer.from(`\uFEFF${text}`), "macintosh"],
    ["UTF-16BE", (text) => utf16(`\uFEFF${text}`).swap16()],
    ["Windows-1252", (text) => Buffer.from(text.replace("€", "\x80"), "latin1")],
  ];

  test.each(ENCODINGS)(
    "%s reads alike with any separator, line end and padding",
    async (encoding, encode, asked = undefined) => {
      for (const [name, mark] of Object.entries({ comma: ",", semicolon: ";", tab: "\t", pipe: "|" })) {
        for (const end of ["\r\n", "\n", "\r"]) {
          const lines = TABLE.map((row) =>
            row.map((cell) => (cell.includes(mark) ? `"${cell}"` : cell)).join(mark),
          );
          const bytes = encode(`${lines.join(end)}${end}\x1a\0\0`);
          const byteByByte = () => Array.from(bytes, (byte) => Uint8Array.of(byte));
          expect(await read(byteByByte, UPLOAD_LIMITS, asked)).toMatchObject({
            format: `${name}-separated text, ${encoding}`,
            rows: TABLE,
          });
        }
      }
    },
  );

  test.each([
    ["a sep= line", "sep=;\r\na,b,c;d", [["a,b,c", "d"]]],
    ["inch marks", 'a,32" TV,c', [["a", '32" TV', "c"]]],
    ["a quotation over two lines", 'a,"""Hi""\nthere"', [["a", '"Hi"\nthere']]],
    ["commas in a long note", 'a;"1,2,3,4\n1,2,3,4\n1,2,3,4"', [["a", "1,2,3,4\n1,2,3,4\n1,2,3,4"]]],
    ["one column", "name\nZoë", [["name"], ["Zoë"]]],
    ["a header like a signature", "GIFT,id", [["GIFT", "id"]]],
    ["a forged number mark", `a,${TYPED_NUMBER}1`, [["a", "1"]]],
  ])("%s", async (_, text, rows) => {
    expect((await read(text)).rows).toEqual(rows);
  });

  test.each(["Müller", "Weiß", "Hélène", "Muñoz", "José", "João", "Conceição"])(
    "a short file keeps %s",
    async (name) => {
      for (const before of [
        "1",
        "The guest and the manager of the hotel are to be in the room at the time",
      ]) {
        for (const encoding of ["utf8", "latin1"]) {
          expect((await read(Buffer.from(`${before},${name}`, encoding))).rows).toEqual([[before, name]]);
        }
      }
    },
  );

  test("titles and decimal commas do not hide semicolons", async () => {
    const { rows } = await read(
      "Report\nQuay, Lisbon\n\nid;name;net;tax;gross\n1;Lee, Ada;10,50;2,50;13,00\nTotal",
    );
    expect(rows[4]).toEqual(["1", "Lee, Ada", "10,50", "2,50", "13,00"]);
  });

  test("an account's details above the table do not hide semicolons", async () => {
    const lines = "From;1 March;To;2 March\nid;name;net;tax;gross;paid\n1;Lee, Ada;10,50;2,50;13,00;no";
    expect((await read(lines)).rows[2]).toEqual(["1", "Lee, Ada", "10,50", "2,50", "13,00", "no"]);
  });

  test("a list within a cell does not hide commas", async () => {
    const { rows } = await read("id,name,price,days\n1,Yoga,10,mon;tue;wed;thu;fri;sat");
    expect(rows[1]).toEqual(["1", "Yoga", "10", "mon;tue;wed;thu;fri;sat"]);
  });

  test("the encoding that was asked for outranks valid UTF-8", async () => {
    expect((await read("a,éééé", UPLOAD_LIMITS, "windows-1252")).rows).toEqual([["a", "Ã©Ã©Ã©Ã©"]]);
  });

  test("one accent at the very end settles the encoding", async () => {
    const { rows } = await read(Buffer.from(`${`a,${"b".repeat(999)}\n`.repeat(200)}c,José`, "latin1"));
    expect(rows.at(-1)).toEqual(["c", "José"]);
  });

  test("Mac Roman is refused until it is named", async () => {
    const bytes = Buffer.from("1,Ren\x8ee", "latin1");
    await expect(read(bytes)).rejects.toThrow("--encoding");
    expect((await read(bytes, UPLOAD_LIMITS, "macintosh")).rows).toEqual([["1", "Renée"]]);
    await expect(read(bytes, UPLOAD_LIMITS, "runes")).rejects.toThrow("runes is not known");
  });
});

describe.each(["xlsx", "xls"])("an %s workbook", (type) => {
  const shown = (v, z) => ({ t: "n", v, z });

  test("typed cells can be read in only one way", async () => {
    const cases = [
      [shown(46095, "m/d/yy"), "2026-03-14"],
      [shown(46095.6249999999, "dd/mm/yyyy hh:mm"), "2026-03-14T15:00:00"],
      [shown(0.375, "h:mm"), "09:00:00"],
      [shown(46095.9999999, "dd/mm/yyyy hh:mm"), "2026-03-15"],
      ...[-1, 60, 3e6].map((serial) => [shown(serial, "m/d/yy"), "#ERROR"]),
      [shown(1234.5, '#,##0.00 "USD"'), `${TYPED_NUMBER}1234.5`],
      [100.1 - 100, `${TYPED_NUMBER}0.1`],
      [1e-7, `${TYPED_NUMBER}0.0000001`],
      [shown(1, "000"), "001"],
      [4111111111111110, "#ERROR"],
      [{ t: "e", v: 0x2a }, "#ERROR"],
      [{ t: "n", v: 3, f: "1+2" }, `${TYPED_NUMBER}3`],
      [`${TYPED_NUMBER}Zoë 李`, "Zoë 李"],
    ];
    const { format, rows } = await read(workbook(type, { Stays: [cases.map(([cell]) => cell)] }));
    expect(format).toBe(`${type} workbook`);
    expect(rows).toEqual([cases.map(([, text]) => text)]);
  });

  test("dates may count from 1904", async () => {
    const bytes = workbook(type, { Stays: [[shown(44633, "m/d/yy")]] }, { WBProps: { date1904: true } });
    expect((await read(bytes)).rows).toEqual([["2026-03-14"]]);
  });

  test("rows keep their numbers and the sheet's width, and hidden sheets come last", async () => {
    const sheets = { Old: [["x"]], Stays: [[], ["a", "b"], ["c"]] };
    const { names, rows } = await read(workbook(type, sheets, { Sheets: [{ Hidden: 1 }, { Hidden: 0 }] }));
    expect(names).toEqual(["Stays", "Old"]);
    expect(rows.map((row) => row.join("|"))).toEqual(["|", "a|b", "c|"]);
  });
});

describe("refusals", () => {
  const row = (number, column = "A") => `<row r="${number}"><c r="${column}${number}"><v>1</v></c></row>`;

  test.each([
    ["a PDF", "%PDF-1.7\n"],
    [
      "an image",
      Buffer.from(
        "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c4890000000a49444154",
        "hex",
      ),
    ],
    ["HTML", "\n<html><table></table></html>"],
    ["gzip", gzipSync("a,b")],
    ["zip archive", archive("zip", { "stays.csv": "a,b" })],
    ["password", archive("cfb", { "/EncryptionInfo": "x".repeat(64), "/EncryptedPackage": "x".repeat(64) })],
    ["damaged", workbook("xlsx", { Stays: [["id"]] }).subarray(0, 2000)],
    ["neither text nor", "a,b\0c,d and more"],
    ["--encoding utf-16le", Buffer.from("id,name", "utf16le")],
    ["not valid UTF-8", Buffer.concat([Buffer.from("Zoë,Renée,"), Buffer.of(0xe9, 0x0a)])],
    ["not valid UTF-8", Buffer.concat([Buffer.from("Michał,Weiß,"), Buffer.of(0xe9, 0x0a)])],
    ["not valid UTF-8", Buffer.concat([Buffer.from("\uFEFFid,Ren"), Buffer.of(0xe9, 0x0a)])],
    ["Row 2 is not valid CSV", 'a,b\n1,"Ada\n2,Bob'],
    ["Row 2 is not valid CSV", 'a,b\n1,"Ada\n2,"Bob"\n3,Cy'],
    ['10 MB. Use "hotel-tools import"', Buffer.alloc(10 * 1024 * 1024 + 1, "a")],
    ['2 MB. Use "hotel-tools import"', Buffer.alloc(2 * 1024 * 1024 + 1, "PK\x03\x04")],
    ['50,000 rows. Use "hotel-tools import"', withSheetXml(`<sheetData>${row(50_002)}</sheetData>`)],
    ["5,000,000 cells", withSheetXml(`<sheetData>${row(40_000, "XFD")}</sheetData>`)],
  ])("%s", async (cause, content) => {
    await expect(read(content)).rejects.toThrow(cause);
  });

  test("a bomb is refused, whatever size it declares", async () => {
    const bomb = withSheetXml(" ".repeat(2_000_000));
    const limits = { ...CLI_LIMITS, unpackedBytes: 1024 * 1024 };
    await expect(read(bomb, limits)).rejects.toThrow("limit of 1 MB");
    const declared = Buffer.alloc(4);
    declared.writeUInt32LE(2_000_000 + "<worksheet></worksheet>".length);
    bomb.writeUInt32LE(100, bomb.indexOf(declared));
    bomb.writeUInt32LE(100, bomb.indexOf(declared));
    await expect(read(bomb, limits)).rejects.toThrow("unpacks to more than it declares");
  });

  test("a range or a link over the whole sheet costs nothing", async () => {
    const everything = 'ref="A1:XFD1048576"';
    const xml = `<dimension ${everything}/><sheetData>${row(1)}</sheetData><hyperlinks><hyperlink ${everything}/></hyperlinks>`;
    expect((await read(withSheetXml(xml))).rows).toEqual([[`${TYPED_NUMBER}1`]]);
  });

  test("arbitrary bytes are refused, whatever they start with", async () => {
    const starts = fc.constantFrom("", "504b0304", "d0cf11e0a1b11ae1", "efbbbf");
    const property = fc.asyncProperty(
      starts,
      fc.uint8Array({ minLength: 600, maxLength: 2000 }),
      async (start, rest) => {
        await expect(read(Buffer.concat([Buffer.from(start, "hex"), rest]))).rejects.toBeInstanceOf(Refusal);
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 200 });
  });

  test("a damaged file is read or refused, and never fails in another way", async () => {
    const files = [workbook("xlsx", { A: [["id", 1]] }), workbook("xls", { A: [["id", 1]] }), 'a;"b"\r\n1;é'];
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1 });
    const property = fc.asyncProperty(fc.constantFrom(...files), damage, async (file, changes) => {
      const bytes = Buffer.from(file);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      await read(bytes).catch((error) => expect(error).toBeInstanceOf(Refusal));
    });
    await fc.assert(property, { seed: 4, numRuns: 300 });
  });
});

test.each([
  [true, /\[=+\] Checked 40,000 rows/],
  [false, /^(Checked [\d,]+ rows\n+){2}$/],
])("progress is a bar only on a terminal (%s)", (isTTY, shown) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  let written = "";
  const bar = progressBar(40_000, { isTTY, columns: 80, write: (text) => (written += text) });
  for (let chunk = 0; chunk < 40; chunk += 1) bar.advance("Checked", 1000);
  vi.advanceTimersByTime(2000);
  expect(written).toMatch(shown);
  expect(written).toContain("Checked 40,000 rows");
  bar.clear();
});

test("only a deployed server holds an upload to 50,000 rows", { tags: ["slow"] }, async () => {
  const text = "a,b\n".repeat(50_002);
  expect((await read(text, uploadLimitsOf({ DEPLOYMENT: "local" }))).rows).toHaveLength(50_002);
  await expect(read(text, uploadLimitsOf({ DEPLOYMENT: "real" }))).rejects.toThrow("50,000 rows");
});
