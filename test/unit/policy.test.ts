import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { buildPolicyAssets } from "../../src/cli/policy-folder.ts";
import { policyLoader } from "../../src/outside/policy-assets.ts";
import { buildAsset } from "../../src/policy/build.ts";
import { readFrontMatter } from "../../src/policy/front-matter.ts";
import { GroupIndex } from "../../src/policy/group-index.ts";
import { cutPassages, MAX_PASSAGE_CHARACTERS } from "../../src/policy/passages.ts";

const scratch = mkdtempSync(join(tmpdir(), "hotel-tools-policy-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function folderOf(files) {
  const root = mkdtempSync(join(scratch, "policy-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

const QUERY = { propertyId: "inn", propertyName: "The Inn", audience: "staff", today: "2026-06-01" };
const indexOf = (...files) =>
  new GroupIndex(
    buildAsset(
      "g",
      files.map((file) => ({ propertyId: null, name: "a.md", ...file })),
    ),
  );

describe("front matter", () => {
  test("keeps values as written, behind a BOM and Windows line ends", () => {
    const source = "\uFEFF---\r\nversion: 1.10\r\nlast_updated: 2026-01-05\r\ntitle: Pets\r\n---\r\nText";
    expect(readFrontMatter("a.md", source)).toMatchObject({
      frontMatter: { audience: "staff", version: "1.10", lastUpdated: "2026-01-05", effectiveTo: null },
      body: "\nText",
    });
  });

  test.each([
    ["version: 1\naudience: all\n---", "line 3: audience: write guest or staff"],
    ["last_updated: 2026-02-30\n---", "line 2: last_updated: no such day"],
    ["effective_from: 2026-02-02\neffective_to: 2026-02-01\n---", "line 3: effective_to: it is before"],
    ["effective_until: 2026-02-02\n---", "line 2: effective_until"],
    ["audience: staff\naudience: guest\n---", "line 3: Map keys must be unique"],
    ["just words\n---", "line 2: write the front matter"],
    ["audience: guest", "line 1: the front matter is never closed"],
  ])("refuses %j", (text, problem) => {
    expect(() => readFrontMatter("a.md", `---\n${text}`)).toThrow(`a.md, ${problem}`);
  });
});

describe("passages", () => {
  test("stop at headings and keep lists, tables and code as written", () => {
    const fees = "Fees:\n\n* **dogs**\n* cats\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```\n# no heading\n```";
    expect(cutPassages(`Hello\n\n# Inn\n## Pets\n${fees}\n\n<!-- draft -->\n\nCars\n----\nFree`)).toEqual([
      { headings: [], text: "Hello" },
      { headings: ["Inn", "Pets"], text: fees },
      { headings: ["Inn", "Cars"], text: "Free" },
    ]);
  });

  test("of a long paragraph end at sentences and lose nothing", () => {
    const paragraph = Array.from({ length: 500 }, (_, n) => `Rule ${n} applies here.`).join(" ");
    const texts = cutPassages(paragraph).map(({ text }) => text);
    expect(texts.join(" ")).toBe(paragraph);
    expect(texts.filter((text) => text.length > MAX_PASSAGE_CHARACTERS || !text.endsWith("."))).toEqual([]);
  });
});

describe("search", () => {
  test("keeps to effective dates, both inclusive", () => {
    const index = indexOf({ source: "---\neffective_from: 2026-06-01\neffective_to: 2026-06-30\n---\nCafé" });
    const found = (today) => index.search({ ...QUERY, question: "cafe", today }).passages.length;
    expect(["2026-05-31", "2026-06-01", "2026-06-30", "2026-07-01"].map(found)).toEqual([0, 1, 1, 0]);
  });

  test("puts the hotel's document before the group's, and never gives another hotel's", () => {
    const index = indexOf(...[null, "inn", "other"].map((propertyId) => ({ propertyId, source: "Pets" })));
    const { passages } = index.search({ ...QUERY, question: "dog" });
    expect(passages.map((passage) => passage.sourceFile)).toEqual(["inn/a.md", "a.md"]);
  });

  test("finds every match in a large folder, and words that objects inherit", () => {
    const index = indexOf({ source: `${"# Pool\nOpen\n".repeat(300)}# Works\nThe constructor` });
    expect(index.search({ ...QUERY, question: "pool" }).passages).toHaveLength(300);
    expect(index.search({ ...QUERY, question: "constructor" }).passages).toHaveLength(1);
    expect(index.search({ ...QUERY, question: "Can I?" })).toEqual({ passages: [], confident: false });
  });
});

describe("the demo's policies", () => {
  let coastal: GroupIndex;
  beforeAll(async () => {
    const assetsDir = join(scratch, "demo");
    await buildPolicyAssets({ policyDir: "policy", assetsDir });
    coastal = new GroupIndex(JSON.parse(readFileSync(join(assetsDir, "policy/coastal.json"), "utf8")));
  });

  test.each([
    ["beach-resort", "Can I bring my dog?", "no pet fee"],
    ["mountain-lodge", "Can I bring my dog?", "$35"],
    ["cape-harbour", "Can I bring my dog?", "not allowed"],
    ["mountain-lodge", "How much is parking?", "$18"],
    ["beach-resort", "What time is check-in?", "from 15:00"],
    ["beach-resort", "Can we get a late checkout?", "$60"],
    ["beach-resort", "What is the cancellation policy?", "48 hours"],
    ["beach-resort", "Do kids stay free?", "under 12"],
    ["cape-harbour", "Is there internet?", "Wi-Fi is free"],
    ["beach-resort", "What is the front desk's credit limit?", "| 50 | 250 |"],
  ])("%s: %s", (propertyId, question, answer) => {
    const { passages, confident } = coastal.search({ ...QUERY, propertyId, question });
    expect(passages[0].text).toContain(answer);
    expect(confident).toBe(true);
  });
});

describe("the build", () => {
  test("fills in from the fallback, rewrites only what changed and removes what is gone", async () => {
    const policyDir = folderOf({ "a/x.md": "Own", "a/inn/y.md": "Hotel", "README.md": "Not a policy" });
    const fallbackDir = folderOf({ "a/z.md": "Shadowed", "b/z.md": "Fallback" });
    const assetsDir = join(scratch, "changing");
    expect((await buildPolicyAssets({ policyDir, fallbackDir, assetsDir })).groups).toEqual([
      { groupId: "a", documents: 2, passages: 2 },
      { groupId: "b", documents: 1, passages: 1 },
    ]);
    const { ino } = statSync(join(assetsDir, "policy/a.json"));
    expect((await buildPolicyAssets({ policyDir, fallbackDir, assetsDir })).changed).toBe(false);
    expect((await buildPolicyAssets({ policyDir, assetsDir })).changed).toBe(true);
    expect(readdirSync(join(assetsDir, "policy"))).toEqual(["a.json"]);
    expect(statSync(join(assetsDir, "policy/a.json")).ino).toBe(ino);
  });

  test.each([
    ["b/inn/x.md, line 2", { "b/inn/x.md": "---\naudience: all\n---" }],
    ["x.md is over the limit of 2 MB", { "b/x.md": "x".repeat(2 * 1024 * 1024 + 1) }],
    ["x.md, line 2: this is not UTF-8", { "b/x.md": Buffer.from("Menu\nCafé", "latin1") }],
    ["old is too deep", { "b/inn/old/x.md": "Text" }],
    ["The Inn after a group's or hotel's id", { "b/The Inn/x.md": "Text" }],
  ])("refuses with %j and keeps the last assets", async (problem, files) => {
    const assetsDir = join(scratch, "kept");
    await buildPolicyAssets({ policyDir: folderOf({ "a/x.md": "Before" }), assetsDir });
    const policyDir = folderOf({ "a/x.md": "After", ...files });
    await expect(buildPolicyAssets({ policyDir, assetsDir })).rejects.toThrow(problem);
    expect(readFileSync(join(assetsDir, "policy/a.json"), "utf8")).toContain("Before");
  });
});

describe("the loader", () => {
  const json = (groupId) => JSON.stringify(buildAsset(groupId, []));

  test("keeps the most recently used groups that fit", async () => {
    const fetched = [];
    const fetch = async (url) => {
      fetched.push(url.at(-".json".length - 1));
      return new Response(json(fetched.at(-1)));
    };
    const load = policyLoader({ fetch }, 2 * json("a").length);
    for (const groupId of "abacab") await load(groupId);
    expect(fetched.join("")).toBe("abcb");
  });

  test.each([
    ["a failed fetch", () => Promise.reject(new Error("down"))],
    ["a damaged asset", async () => new Response("{")],
    ["another group's asset", async () => new Response(json("b"))],
    ["an old format", async () => Response.json({ ...buildAsset("a", []), format: 0 })],
  ])("answers unavailable for %s, and tries again", async (_name, failure) => {
    const answers = [failure, async () => new Response(json("a"))];
    const load = policyLoader({ fetch: () => answers.shift()() });
    await expect(load("a")).rejects.toMatchObject({ code: "unavailable" });
    await expect(load("a")).resolves.toBeInstanceOf(GroupIndex);
  });
});
