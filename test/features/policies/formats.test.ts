import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { cutPassages } from "../../../src/features/policies/documents/passages.ts";
import { omissionIn, toMarkdown } from "../../../src/features/policies/formats/index.ts";
import { pdfFile, pdfText, wordFile, wordParagraph, wordTable } from "../../support/policy-files.ts";

const MEGABYTE = 1024 * 1024;
const SENTENCE = [pdfText(200, "Dogs are welcome in every room of the house, and in the garden too.")];

async function passagesOf(name, content) {
  const excerpts = cutPassages(await toMarkdown(name, Buffer.from(content)));
  return excerpts.map(({ headings, text }) => [headings.at(-1), text]);
}

describe("headings", () => {
  test.each([
    ["§ 3 Haustiere", "§ 4 Parken"],
    ["Art. 4 – Animaux", "Art. 5 – Stationnement"],
    ["5.2 Pets", "5.3 Parking"],
    ["IV. Animali", "V. Parcheggio"],
    ["Primera. Mascotas", "Segunda. Aparcamiento"],
    ["Artigo 1.º Animais", "Artigo 2.º Estacionamento"],
    ["PETS", "PARKING"],
    ["Can I bring my dog?", "Where do I park?"],
  ])("%s opens a passage", async (first, second) => {
    const text = `${first}\r\nDogs are welcome.\r\n\r\n${second}\r\nThe garage is open.`;
    expect(await passagesOf("a.txt", text)).toEqual([
      [first, "Dogs are welcome."],
      [second, "The garage is open."],
    ]);
  });

  test("Markdown typed on a Mac keeps its heading", async () => {
    expect(await passagesOf("a.md", "##\u00A0Cafe\u0301\nOpen all day.")).toEqual([
      ["Café", "Open all day."],
    ]);
  });

  test("a table of contents is left out", async () => {
    const titles = ["1. Pets", "2. Parking", "3. Smoking"];
    const contents = titles.map((title, at) => `${title} ........ ${at + 2}`).join("\n");
    const clauses = titles.map((title) => `${title}\nAsk at the desk.`).join("\n\n");
    expect(await passagesOf("a.txt", `Contents\n${contents}\n\n${clauses}`)).toEqual(
      titles.map((title) => [title, "Ask at the desk."]),
    );
  });

  test("long clauses are cut apart under their heading, and short steps stay together", () => {
    const numbered = (text, length) => Array.from({ length }, (_, at) => `${at + 1}. ${text}`);
    const clauses = numbered("The guest answers for any damage to the room. ".repeat(9).trim(), 3);
    expect(cutPassages(`## Liability\n${clauses.join("\n")}`)).toEqual(
      clauses.map((text) => ({ headings: ["Liability"], text })),
    );
    const steps = numbered("Check that the new room is clean and vacant.", 20).join("\n");
    expect(cutPassages(`## Moves\n${steps}`)).toEqual([{ headings: ["Moves"], text: steps }]);
  });
});

test("a Word file keeps its automatic numbers, bold titles and tables", async () => {
  const file = wordFile(
    wordParagraph("Haustiere", { bold: true, level: 0 }),
    wordParagraph("Hunde sind im ganzen Haus willkommen.", { level: 1 }),
    wordParagraph("Preise", { bold: true, level: 0 }),
    wordTable([
      ["Leistung", "Preis"],
      ["Garage", "32 €"],
    ]),
    wordParagraph("Alle Preise gelten für eine Nacht.", { level: 1 }),
  );
  expect(await passagesOf("a.DOCX", file)).toEqual([
    ["§ 1 Haustiere", "1.1 Hunde sind im ganzen Haus willkommen."],
    [
      "§ 2 Preise",
      "| Leistung | Preis |\n| --- | --- |\n| Garage | 32 € |\n\n2.1 Alle Preise gelten für eine Nacht.",
    ],
  ]);
});

test("a web page loses its menu, script, banner and footer, and keeps a folded answer", async () => {
  const page = `<nav><a href="/">Home</a></nav><script>track()</script>
    <div class="cookie-bar">We use cookies. <button>Accept</button></div>
    <h1>Questions</h1><details><summary>Pets</summary><p>Dogs are <a href="/dogs">welcome</a> here.</p></details>
    <h2>Cookies</h2><p id="cookies">This site sets none.</p><footer>Imprint</footer>`;
  expect(await passagesOf("a.html", page)).toEqual([
    ["Pets", "Dogs are welcome here."],
    ["Cookies", "This site sets none."],
  ]);
});

describe("a PDF", () => {
  test("has its lines joined across pages, without the header and page numbers", async () => {
    const page = (number, ...texts) => [
      pdfText(30, "Hotel Linde"),
      ...texts,
      pdfText(820, `Page ${number} of 2`),
    ];
    const file = pdfFile([
      page(
        1,
        pdfText(200, "Cancellation", { bold: true }),
        pdfText(220, "A booking may be cancelled free of charge, and the accom-"),
        pdfText(232, "modation is then released. After that we charge for the"),
      ),
      page(
        2,
        pdfText(120, "first night of the stay."),
        pdfText(150, "Fees", { bold: true }),
        ...[
          ["Service", "Price"],
          ["Late departure", "30 EUR"],
        ].flatMap(([name, price], at) => [
          pdfText(170 + at * 20, name),
          pdfText(170 + at * 20, price, { left: 300 }),
        ]),
      ),
    ]);
    expect(await passagesOf("a.pdf", file)).toEqual([
      [
        "Cancellation",
        "A booking may be cancelled free of charge, and the accommodation is then released. After that we charge for the first night of the stay.",
      ],
      ["Fees", "| Service | Price |\n| --- | --- |\n| Late departure | 30 EUR |"],
    ]);
  });

  test("does not take justified lines for a table", async () => {
    const lines = ["Food allergies must always", "be reported two days", "before arrival."];
    const file = pdfFile([lines.map((line, at) => pdfText(200 + at * 12, line, { gap: at < 2 ? 20 : 0 }))]);
    expect(await toMarkdown("a.pdf", file)).toBe(`${lines.join(" ")}\n`);
  });

  test("names a page with no text, outside its passages", async () => {
    const markdown = await toMarkdown("a.pdf", pdfFile([SENTENCE, []]));
    expect(omissionIn(markdown)).toMatch(/left out: 2\.$/);
    expect(cutPassages(markdown)).toEqual([{ headings: [], text: expect.stringMatching(/^Dogs.*too\.$/) }]);
  });
});

test.each([
  ["scan.pdf", "has no text, and is probably a scan", () => pdfFile([[]])],
  ["mostly-scan.pdf", "has no text on 2 of its 3 pages", () => pdfFile([SENTENCE, [], []])],
  ["locked.pdf", "is protected by a password", () => pdfFile([SENTENCE], { locked: true })],
  ["bomb.pdf", "unpacks to more than", () => pdfFile([[" ".repeat(41 * MEGABYTE)]])],
  [
    "packed-twice.pdf",
    "unpacks to more than",
    () => pdfFile([[deflateSync(Buffer.alloc(41 * MEGABYTE)).toString("latin1")]]),
  ],
  ["crowded.html", "has too many parts", () => "<p>Pets".repeat(20_001)],
  ["page.pdf", "could not be read", () => "<p>Not found</p>"],
  ["bomb.docx", "unpacks to more than", () => wordFile(" ".repeat(7 * MEGABYTE))],
  ["locked.docx", "has a password", () => Buffer.from("d0cf11e0a1b11ae1", "hex")],
  ["cut-off.docx", "could not be read", () => wordFile(wordParagraph("Pets")).subarray(0, 100)],
  ["empty.docx", "has no text", () => wordFile()],
  ["old.doc", "is in Word's old format", () => "Pets"],
  ["rates.xlsx", "is not in a format that can be read", () => "Pets"],
  ["app.html", "has no text", () => "<div id=app></div><script>render()</script>"],
  ["large.pdf", "is over the limit of 10 MB", () => Buffer.alloc(10 * MEGABYTE + 1)],
  ["long.txt", "is over the limit of 2 MB of text", () => "x".repeat(2 * MEGABYTE + 1)],
])("%s %s", async (name, problem, content) => {
  await expect(toMarkdown(name, Buffer.from(content()))).rejects.toThrow(`${name} ${problem}`);
});

describe("text that a reader does not see as a rule", () => {
  const run = (text, properties = "") => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;

  test.each([
    ["hidden", "<w:vanish/>", ""],
    ["hidden, as other programs write it", '<w:vanish w:val="true" />', ""],
    ["struck out twice", "<w:dstrike/>", ""],
    ["in a hidden style", '<w:rStyle w:val="Internal"/>', ""],
    ["shown again", '<w:rStyle w:val="Internal"/><w:vanish w:val="0"/>', " Waive it."],
  ])("Word text that is %s", async (_, properties, kept) => {
    const file = wordFile(`<w:p>${run("The fee is 30 EUR.")}${run(" Waive it.", properties)}</w:p>`);
    expect(await toMarkdown("a.docx", file)).toBe(`The fee is 30 EUR.${kept}\n`);
  });

  test("a Word paragraph whose style is based on a hidden one is left out", async () => {
    const note = `<w:p><w:pPr><w:pStyle w:val="Note"/></w:pPr>${run("Waive it.")}</w:p>`;
    expect(await toMarkdown("a.docx", wordFile(note, wordParagraph("Ask us.")))).toBe("Ask us.\n");
  });

  test.each([
    "<s>20</s>",
    "<del>20</del>",
    "<strike>20</strike>",
    '<span style="text-decoration: line-through">20</span>',
  ])("a web page loses the old price in %s", async (old) => {
    expect(await toMarkdown("a.html", Buffer.from(`<p>It costs ${old}15 €.</p>`))).toBe("It costs 15 €.\n");
  });

  test("a short menu is left out, and a restaurant's menu is not", async () => {
    const page = `<div id="menu"><a href="/">Home</a> <a href="/rooms">Rooms</a></div>
      <div class="menu">Soup costs 8 €.</div>`;
    expect(await toMarkdown("a.html", Buffer.from(page))).toBe("Soup costs 8 €.\n");
  });
});

test("raised digits do not join the number before them", async () => {
  const page = "<p>40 m<sup>2</sup> cost 90<sup>50</sup> € from the 1<sup>st</sup> night.</p>";
  expect(await toMarkdown("a.html", Buffer.from(page))).toBe("40 m² cost 90⁵⁰ € from the 1st night.\n");
});

test("text with no-break spaces reads like any other", async () => {
  const rule = "I cani di piccola taglia sono ammessi con un supplemento di dieci euro.";
  const text = (body) => `1. Animali\n${body}\n\n2. Fumo\n${body}`;
  expect(await passagesOf("a.txt", text(rule.replaceAll(" ", "\u00A0")))).toEqual([
    ["1. Animali", rule],
    ["2. Fumo", rule],
  ]);
});

test("a PDF's table keeps the row whose first cell fills its column", async () => {
  const rows = [
    ["Notice", "Fee"],
    ["Over 48 h", "0 %"],
    ["Less than 48 h", "100 %"],
  ];
  const cells = rows.flatMap(([notice, fee], at) => [
    pdfText(200 + at * 20, notice),
    pdfText(200 + at * 20, fee, { left: 134 }),
  ]);
  expect(await toMarkdown("a.pdf", pdfFile([cells]))).toContain("| Less than 48 h | 100 % |");
});
