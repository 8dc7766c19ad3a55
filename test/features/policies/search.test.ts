import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { buildPolicyAssets } from "../../../src/cli/policy-folder.ts";
import { readAsset } from "../../../src/engine/assets.ts";
import { buildAsset } from "../../../src/features/policies/documents/build.ts";
import { readFrontMatter } from "../../../src/features/policies/documents/front-matter.ts";
import { cutPassages, MAX_PASSAGE_CHARACTERS } from "../../../src/features/policies/documents/passages.ts";
import { policyLoader } from "../../../src/features/policies/load.ts";
import { GroupIndex } from "../../../src/features/policies/search/group-index.ts";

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
    expect(index.search({ ...QUERY, question: "Can I?" })).toEqual({
      passages: [],
      confident: false,
      topics: [],
    });
  });
});

describe("ranking", () => {
  const guide = indexOf({
    propertyId: "inn",
    source: [
      "## Accessible parking\nTwo bays by the door.",
      "## Parking\nThe garage is $20 a night.",
      "## Check-in\nFrom 15:00 at the Garden Spa Inn.",
      "## Luggage\nWe store it for free.",
      "## Spa\nOpen until 20:00.",
      "## Laundry\nThe machines take coins.",
      "## Dogs\nWelcome.",
      "## Cats\nNot allowed.",
    ].join("\n"),
  });
  const ask = (question) => guide.search({ ...QUERY, propertyName: "Garden Spa Inn", question });

  test.each([
    ["Hi! Could you tell me where to leave the car?", "Parking"],
    ["Can I park with a wheelchair?", "Accessible parking"],
    ["Can I bring my cat?", "Cats"],
    ["Can I drop my bags before check-in?", "Luggage"],
    ["We are bringing the car. When is checkin?", "Check-in"],
    ["Does the Garden Spa Inn have a luandry?", "Laundry"],
    ["Can I get a massage?", "Spa"],
  ])("%s finds %s", (question, heading) => {
    const { passages, confident } = ask(question);
    expect([passages[0].heading, confident]).toEqual([heading, true]);
  });

  test.each([
    "Is the gym free?",
    "Is there a garden?",
    "Do you do dry cleaning?",
    "Is there a sauna in the spa?",
    "When does the zoo open?",
  ])("is not confident of %s", (question) => {
    expect(ask(question).confident).toBe(false);
  });

  test("keeps the group's passage first when the hotel's only mentions the subject", () => {
    const index = indexOf(
      { source: "## Refunds\nA refund takes five days." },
      { propertyId: "inn", source: "## Road closures\nWe refund the nights you miss." },
    );
    expect(index.search({ ...QUERY, question: "How do refunds work?" }).passages[0].heading).toBe("Refunds");
  });
});

describe("a group's vocabulary", () => {
  const build = async (vocabulary) => {
    const assetsDir = join(scratch, "vocabulary");
    const guide = "## Parking\nFree.\n## Onsen\nOpen late.";
    const policyDir = folderOf({ "a/x.md": guide, "a/vocabulary.txt": vocabulary, "b/x.md": guide });
    await buildPolicyAssets({ policyDir, assetsDir });
    return ["a", "b"].map(
      (id) => new GroupIndex(JSON.parse(readFileSync(join(assetsDir, `policy/${id}.json`), "utf8"))),
    );
  };

  test("adds topics and extends built-in ones, for that group alone", async () => {
    const [own, other] = await build(
      "# Ours: two\r\ntopic: onsen,\r\n  hot spring\r\ntopic: parking, bakkie\r\n",
    );
    const found = (index) =>
      ["Any hot springs?", "My bakkie?"].map(
        (question) => index.search({ ...QUERY, question }).passages[0]?.heading,
      );
    expect(found(own)).toEqual(["Onsen", "Parking"]);
    expect(found(other)).toEqual([undefined, undefined]);
  });

  test.each([
    ["topic: onsen\nsynonym: a, b", "line 2: start the line with"],
    ["topic: onsen\n\nbath, spring", "line 3: start the line with"],
    ["topic:", "line 1: list at least one word"],
    ["topic: onsen bath spring soak tub", "line 1: put commas between phrases"],
  ])("refuses %j", async (vocabulary, problem) => {
    await expect(build(vocabulary)).rejects.toThrow(`vocabulary.txt, ${problem}`);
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
    ["mountain-lodge", "What is the cancellation policy?", "21 days"],
    ["mountain-lodge", "Can I bring a service dog?", "stay free at every hotel"],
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
    ["x.md, line 2: this is not readable", { "b/x.md": Buffer.from("Caf\xC3\xA9\n\xE9", "latin1") }],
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
    const load = policyLoader(2 * json("a").length);
    for (const groupId of "abacab") await load(groupId, () => readAsset({ fetch }, `${groupId}.json`));
    expect(fetched.join("")).toBe("abcb");
  });

  test.each([
    ["a failed fetch", () => Promise.reject(new Error("down"))],
    ["a failing store", async () => new Response("", { status: 500 })],
    ["a damaged asset", async () => new Response("{")],
    ["another group's asset", async () => new Response(json("b"))],
    ["an old format", async () => Response.json({ ...buildAsset("a", []), format: 0 })],
  ])("answers unavailable for %s, and tries again", async (_name, failure) => {
    const answers = [failure, async () => new Response(json("a"))];
    const load = policyLoader();
    const read = () => readAsset({ fetch: () => answers.shift()() }, "a.json");
    await expect(load("a", read)).rejects.toMatchObject({ code: "unavailable" });
    expect((await load("a", read)).index).toBeInstanceOf(GroupIndex);
  });
});
