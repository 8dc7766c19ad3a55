import { expect, test } from "vitest";
import { toMarkdown } from "../../../src/features/policies/formats/index.ts";
import { pdfFile, pdfText, wordFile, wordParagraph } from "../../support/policy-files.ts";

const RULE = "Hunde sind im Frühstücksraum willkommen.";

test.each([
  ["a.docx", () => wordFile(wordParagraph(RULE))],
  ["a.pdf", () => pdfFile([[pdfText(200, RULE)]])],
  ["a.html", () => Buffer.from(`<nav>Start</nav><p>${RULE}</p>`)],
  ["a.txt", () => Buffer.from(RULE, "latin1")],
])("the Worker reads %s", async (name, content) => {
  expect(await toMarkdown(name, content())).toBe(`${RULE}\n`);
});

test("the Worker refuses a PDF that unpacks without bound", async () => {
  const bomb = pdfFile([[" ".repeat(41 * 1024 * 1024)]]);
  await expect(toMarkdown("a.pdf", bomb)).rejects.toThrow("unpacks to more than");
});
