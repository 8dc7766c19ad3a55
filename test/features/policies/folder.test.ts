import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { buildPolicyAssets } from "../../../src/cli/policy-folder.ts";
import { unmatchedFolders } from "../../../src/cli/policy-places.ts";
import { fingerprint } from "../../../src/cli/serve/policy-watch.ts";
import { pdfFile, pdfText, wordFile, wordParagraph } from "../../support/policy-files.ts";

const RULE = "Dogs are welcome in every room.";
const FOR_GUESTS = `---\naudience: guest\n---\n${RULE}`;

async function build(files) {
  const root = mkdtempSync(join(tmpdir(), "hotel-tools-folder-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [policyDir, assetsDir] = [join(root, "policy"), join(root, "assets")];
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(policyDir, name)), { recursive: true });
    writeFileSync(join(policyDir, name), content);
  }
  const summary = await buildPolicyAssets({ policyDir, assetsDir });
  const { shelves } = JSON.parse(readFileSync(join(assetsDir, "policy/g.json"), "utf8"));
  return { ...summary, policyDir, documents: shelves.flatMap((shelf) => shelf.documents) };
}

test("each format is indexed for the audience that was chosen", async () => {
  const { documents, warnings } = await build({
    "g/a.guest.docx": wordFile(wordParagraph(RULE)),
    "g/b.Staff.PDF": pdfFile([[pdfText(200, RULE)]]),
    "g/c.txt": FOR_GUESTS,
    "g/d.guest.txt": `---\nversion: 1.10\nlast_updated: 2026-01-05\n---\n${RULE}`,
    "g/inn/e.guest.html": `<p>${RULE}</p>`,
  });
  expect(documents).toMatchObject([
    { sourceFile: "a.guest.docx", audience: "guest" },
    { sourceFile: "b.Staff.PDF", audience: "staff" },
    { sourceFile: "c.txt", audience: "guest" },
    { sourceFile: "d.guest.txt", audience: "guest", version: "1.10", lastUpdated: "2026-01-05" },
    { sourceFile: "inn/e.guest.html", audience: "guest" },
  ]);
  expect(documents.map(({ passages }) => passages[0].text)).toEqual(Array(5).fill(RULE));
  expect(warnings).toEqual([]);
});

test("a folder of the first release serves what it did, and each other file is named", async () => {
  const { documents, warnings } = await build({
    "README.md": "About this folder",
    "g/Old Scans/2019/terms.pdf": "Damaged",
    "g/Thumbs.db": "\0",
    "g/difficult.guest.md": RULE,
    "g/notes.txt": "\0",
    "g/terms.doc": "Old",
    "stray.md": FOR_GUESTS,
  });
  expect(documents).toMatchObject([{ sourceFile: "difficult.guest.md", audience: "staff" }]);
  expect(warnings).toEqual(
    [
      "Name it terms.guest.pdf or terms.staff.pdf",
      "difficult.guest.md is for staff only",
      "notes.txt, line 1",
      "terms.doc is in Word's old format",
      "stray.md is in no group's folder",
    ].map((words) => expect.stringContaining(words)),
  );
});

test.each([
  ["a.staff.txt", FOR_GUESTS, "says staff in its name and guest in its front matter"],
  ["a.guest.pdf", pdfFile([[]]), "has no text"],
])("%s is refused", async (name, content, problem) => {
  await expect(build({ [`g/${name}`]: content })).rejects.toThrow(`${name} ${problem}`);
});

test("the watch sees a changed Word file", async () => {
  const { policyDir } = await build({ "g/a.guest.docx": wordFile(wordParagraph(RULE)) });
  const before = await fingerprint(policyDir);
  writeFileSync(join(policyDir, "g/a.guest.docx"), wordFile(wordParagraph("No dogs.")));
  expect(await fingerprint(policyDir)).not.toBe(before);
});

test("a folder that matches no hotel or group is named, and so is a check that failed", async () => {
  const names = ["g/a.md", "g/inn/a.md", "g/inm/a.md", "h/a.md"];
  const { places } = await build(Object.fromEntries(names.map((name) => [name, FOR_GUESTS])));
  const api = { request: async () => ({ groups: [{ id: "g" }], properties: [{ id: "inn" }] }) };
  expect(await unmatchedFolders(api, places)).toEqual([
    expect.stringContaining("inm matches no hotel of g, which has inn"),
    expect.stringContaining("h matches no group"),
  ]);
  const down = { request: () => Promise.reject(new Error("No server answers.")) };
  expect(await unmatchedFolders(down, places)).toEqual([expect.stringContaining("could not be compared")]);
});
