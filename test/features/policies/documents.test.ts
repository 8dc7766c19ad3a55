import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { measureRetrieval } from "../../../eval/retrieval/measure.ts";
import { readSet } from "../../../eval/retrieval/set.ts";
import { buildPolicyAssets } from "../../../src/cli/policy-folder.ts";
import { fingerprint, watchPolicies } from "../../../src/cli/serve/policy-watch.ts";
import { readFrontMatter } from "../../../src/features/policies/documents/front-matter.ts";
import { cutPassages } from "../../../src/features/policies/documents/passages.ts";

function scratch() {
  const root = mkdtempSync(join(tmpdir(), "hotel-tools-documents-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  return root;
}

function policyFolder(content) {
  const [policyDir, assetsDir] = ["policy", "assets"].map((name) => join(scratch(), name));
  mkdirSync(join(policyDir, "g"), { recursive: true });
  writeFileSync(join(policyDir, "g", "a.md"), content);
  const stored = () =>
    JSON.parse(readFileSync(join(assetsDir, "policy/g.json"), "utf8")).shelves[0].documents;
  return { policyDir, stored, build: () => buildPolicyAssets({ policyDir, assetsDir }) };
}

const SAVED = "---\r\naudience: guest\r\n---\r\nCafé\r\n====\r\nCrème brûlée\r\ncosts €5.";

test.each([
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${SAVED}`)],
  ["UTF-16", Buffer.from(`\uFEFF${SAVED}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${SAVED}`, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(SAVED.replace("€", "\x80"), "latin1")],
])("a file saved as %s is quoted as written", async (_, bytes) => {
  const { build, stored } = policyFolder(bytes);
  await build();
  expect(stored()).toMatchObject([
    { audience: "guest", passages: [{ heading: "Café", text: "Crème brûlée\ncosts €5." }] },
  ]);
});

test("UTF-16 with no mark is refused", async () => {
  await expect(policyFolder(Buffer.from("Pets", "utf16le")).build()).rejects.toThrow("a.md, line 1");
});

test("front matter may be in any case, and follow blank lines", () => {
  const { frontMatter } = readFrontMatter("a.md", "\n---\nAudience: GUEST\nEffective-To: 2026-01-05\n---\n");
  expect(frontMatter).toMatchObject({ audience: "guest", effectiveTo: "2026-01-05" });
  const twice = "\n\n---\naudience: staff\nAUDIENCE: guest\n---";
  expect(() => readFrontMatter("a.md", twice)).toThrow("line 5: audience is given twice");
});

test("each part of a long table has the header and whole rows, and no row is lost", () => {
  const header = "| Room | Fee |\n|---|---|\n";
  const rows = Array.from({ length: 400 }, (_, n) => `| Room ${n} | ${n}.50 |`).join("\n");
  const [first, ...rest] = cutPassages(`Fees:\n\n${header}${rows}`).map(({ text }) => text);
  expect(rest.length).toBeGreaterThan(1);
  expect([first, ...rest].filter((text) => !text.includes(header))).toEqual([]);
  expect([first, ...rest.map((text) => text.slice(header.length))].join("\n")).toBe(
    `Fees:\n\n${header}${rows}`,
  );
});

test("a long list is cut between its items", () => {
  const list = Array.from({ length: 200 }, (_, n) => `1. Rule ${n}\n   - and its exception`).join("\n");
  const texts = cutPassages(list).map(({ text }) => text);
  expect(texts.length).toBeGreaterThan(1);
  expect(texts.filter((text) => !text.endsWith("exception"))).toEqual([]);
  expect(texts.join("\n")).toBe(list);
});

test("the watch names a bad file once, keeps the last index, and follows a replaced folder", async () => {
  const { policyDir, build, stored } = policyFolder("Before");
  const stopping = new AbortController();
  const complaints = [];
  await build();
  const watching = watchPolicies({
    folder: policyDir,
    built: await fingerprint(policyDir),
    stop: stopping.signal,
    rebuild: build,
    complain: (problem) => complaints.push(problem),
  });
  onTestFinished(() => {
    stopping.abort();
    return watching;
  });
  const patience = { timeout: 10_000 };

  writeFileSync(join(policyDir, "g", "a.md"), "---\naudience: all\n---\nBad");
  await expect.poll(() => complaints, patience).toEqual([expect.stringContaining("g/a.md, line 2")]);
  expect(stored()[0].passages[0].text).toBe("Before");

  const next = policyFolder("After").policyDir;
  for (const name of ["~$a.md", ".#a.md", "a.md~", "a.md.tmp"]) writeFileSync(join(next, "g", name), "\0");
  renameSync(policyDir, `${policyDir}.old`);
  renameSync(next, policyDir);
  await expect.poll(stored, patience).toMatchObject([{ passages: [{ text: "After" }] }]);
  expect(complaints).toHaveLength(1);
});

function retrievalSet(questions) {
  const folder = scratch();
  const passages = [
    { property: "inn", id: "1", title: "Parking", body: "It costs 5." },
    { property: "inn", id: "2", title: "Breakfast", body: "From 7." },
  ];
  writeFileSync(join(folder, "passages.jsonl"), passages.map((row) => JSON.stringify(row)).join("\r\n"));
  writeFileSync(join(folder, "questions.jsonl"), questions);
  return folder;
}

test("a retrieval set is measured with and without its headings", () => {
  const report = measureRetrieval(
    readSet(retrievalSet('{"property":"inn","question":"breakfast","answer_ids":["2"]}')),
  );
  expect(report.match(/yes +100\.0%/g)).toHaveLength(3);
  expect(report.match(/no +0\.0%/g)).toHaveLength(3);
});

test.each([
  ["", "has no questions"],
  ["\n{", "line 2: this is not JSON"],
  ['{"property":"inn","question":"Pets?"}', "line 1: answer_ids"],
  ['{"property":"inn","question":"Pets?","answer_ids":["3"]}', "inn has no passage 3"],
])("the retrieval questions %j are refused", (questions, problem) => {
  expect(() => readSet(retrievalSet(questions))).toThrow(problem);
});
