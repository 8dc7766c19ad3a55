import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { marked, type Token } from "marked";
import { describe, expect, test } from "vitest";
import { CLI_VARIABLES, SECTIONS } from "../../scripts/generate/setting-texts.ts";
import { settingsReference } from "../../scripts/generate/settings.ts";

interface Page {
  readonly links: readonly string[];
  readonly anchors: ReadonlySet<string>;
}

function readPage(markdown: string): Page {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(markdown), (token) => void tokens.push(token));
  const links = tokens.flatMap((token) => {
    if (token.type === "html") return token.raw.match(/(?<=\b(?:href|src)=")[^"]+/g) ?? [];
    return token.type === "link" || token.type === "image" ? [token.href] : [];
  });
  const anchors = new Set<string>();
  for (const token of tokens) if (token.type === "heading") anchors.add(anchorOf(token.text, anchors));
  return { links: links.filter((link) => !/^[a-z]+:/.test(link)), anchors };
}

/** GitHub's rule: lower case, no punctuation, hyphens for spaces, and a number on a repeat. */
function anchorOf(heading: string, taken: ReadonlySet<string>): string {
  const words = heading.toLowerCase().replace(/\]\([^)]*\)|[^\p{L}\p{N}_ -]/gu, "");
  const first = words.replaceAll(" ", "-");
  let anchor = first;
  for (let repeat = 1; taken.has(anchor); repeat++) anchor = `${first}-${repeat}`;
  return anchor;
}

function brokenLinks(pages: ReadonlyMap<string, Page>): string[] {
  const resolves = (from: string, link: string): boolean => {
    const [path = "", anchor] = decodeURI(link).split("#");
    const target = path === "" ? from : join(dirname(from), path);
    if (anchor === undefined) return pages.has(target) || existsSync(target);
    return pages.get(target)?.anchors.has(anchor) ?? false;
  };
  return [...pages].flatMap(([file, { links }]) =>
    links.filter((link) => !resolves(file, link)).map((link) => `${file}: ${link}`),
  );
}

describe("links in the manual", () => {
  test("every relative link and anchor resolves", () => {
    const files = globSync(["README.md", "docs/**/*.md"]);
    expect(files).toContain(join("docs", "reference", "glossary.md"));
    const pages = new Map(files.map((file) => [file, readPage(readFileSync(file, "utf8"))]));
    expect(brokenLinks(pages)).toEqual([]);
  });

  test("a missing file, picture or heading is found, in a table too", () => {
    const page = readPage(
      [
        "# The `desk`'s day",
        "# The desk's day",
        "[a](#the-desks-day) [b](a.md#the-desks-day-1) [c](https://example.com/#x) `[d](code.md)`",
        '[e](gone.md) ![f](gone.png) <img src="lost.png">',
        "| Link |\n| --- |\n| [g](#night) |",
      ].join("\n\n"),
    );
    expect(brokenLinks(new Map([["a.md", page]]))).toEqual(
      ["gone.md", "gone.png", "lost.png", "#night"].map((link) => `a.md: ${link}`),
    );
  });
});

describe("the settings reference", () => {
  test("takes defaults and ranges from the schema", () => {
    expect(settingsReference()).toMatch(/`SHIELD_TIMEOUT_MS` \| `1000` \|.* from 1 to 30,000\./);
  });

  test("refuses a setting that has no description", () => {
    const others = SECTIONS.filter(({ meanings }) => !meanings.POLICY_TOP_K);
    expect(() => settingsReference(others)).toThrow(/Describe .*POLICY_TOP_K/);
  });

  test("refuses a variable of the command line that has no description", () => {
    const variables = { ...CLI_VARIABLES, HOTEL_TOOLS_OIDC_SECRET: "" };
    expect(() => settingsReference(SECTIONS, variables)).toThrow("Describe HOTEL_TOOLS_OIDC_SECRET in");
  });
});
