// Marks the headings that a reader sees and Markdown does not.
import { Lexer } from "marked";
import { withoutContents } from "./contents.ts";
import { type Line, markedLine, plainLine, runIn, type Title, type TitleFinder } from "./titles.ts";

/** A document whose headings come this often, on average, was structured by its author. */
const GOOD_SECTION_CHARACTERS = 2000;
/** A section this long has more than one subject, whoever wrote it. */
const LONG_SECTION_CHARACTERS = 3000;
/** Under a heading, a shorter section is better left whole than cut on a weak sign. */
const SHORT_SECTION_CHARACTERS = 900;
const MAX_DEPTH = 6;
/** Each defined term would otherwise outrank the clause that deals with it. */
const DEFINITIONS = /d[eé]fini[tcçz]|begriff|glossa/i;

interface Section {
  /** Zero for the text above the first heading. */
  readonly depth: number;
  readonly title: string;
  readonly heading: string;
  readonly lines: Line[];
}

interface Placed extends Title {
  readonly at: number;
  readonly depth: number;
}

/** For Markdown as its author wrote it. Good headings are left alone. */
export function withMissingHeadings(markdown: string): string {
  const sections = sectionsOf(markdown);
  const headings = sections.length - 1;
  if (headings < 2 || markdown.length / headings > GOOD_SECTION_CHARACTERS) return withHeadings(markdown);
  return sections
    .map((section) => {
      const text = written(section);
      return sizeOf(section) > LONG_SECTION_CHARACTERS ? marked(text, section.depth) : text;
    })
    .join("");
}

/** For a converted document. */
export function withHeadings(markdown: string): string {
  return marked(withoutContents(markdown), 0);
}

/** Surer signs go first, and the weaker ones divide only what is still long. */
function marked(markdown: string, depth: number): string {
  let result = markdown;
  for (const find of [markedLine, plainLine, runIn]) {
    const sections = sectionsOf(result);
    const isUndivided = depth === 0 && sections.length <= 2;
    const isOpen = (section: Section): boolean =>
      find === markedLine ||
      isUndivided ||
      (sizeOf(section) > SHORT_SECTION_CHARACTERS && !(find === runIn && DEFINITIONS.test(section.title)));
    result = sections
      .map((section) => (isOpen(section) ? divided(section, find) : written(section)))
      .join("");
  }
  return result;
}

function sectionsOf(markdown: string): Section[] {
  let section: Section = { depth: 0, title: "", heading: "", lines: [] };
  const sections = [section];
  for (const block of new Lexer().blockTokens(markdown)) {
    if (block.type === "heading") {
      section = { depth: block.depth, title: block.text, heading: block.raw, lines: [] };
      sections.push(section);
      continue;
    }
    const isProse = ["paragraph", "list", "text", "space"].includes(block.type);
    for (const raw of isProse ? block.raw.split(/(?<=\n)/) : [block.raw]) {
      const last = raw.trim() === "" ? section.lines.pop() : undefined;
      section.lines.push(last ? { ...last, raw: last.raw + raw } : { text: raw.trim(), raw, isProse });
    }
  }
  return sections;
}

function sizeOf({ lines }: Section): number {
  return lines.reduce((size, { raw }) => size + raw.length, 0);
}

function written({ heading, lines }: Section): string {
  return heading + lines.map(({ raw }) => raw).join("");
}

function divided(section: Section, find: TitleFinder): string {
  const lines = section.lines.filter(({ text }) => text !== "");
  const titles = withBodies(placed(titlesIn(lines, find), section.depth), lines.length);
  // One title alone is more likely a warning or a signature.
  if (titles.length < 2) return written(section);

  const pieces = lines.map(({ raw }) => raw);
  for (const { at, depth, text, lines: replaced } of titles) {
    const heading = `\n\n${"#".repeat(Math.min(depth, MAX_DEPTH))} ${text.replace(/ ?:$/, "")}\n\n`;
    pieces.fill("", at, at + replaced);
    pieces[at] = heading + pieces[at]?.trimStart();
    if (at > 0) pieces[at - 1] = pieces[at - 1]?.trimEnd() ?? "";
  }
  // Text that was indented under a numbered title would now be code.
  const body = pieces.map((piece, at) =>
    lines[at - 1] && /^\n\n#/.test(pieces[at - 1] ?? "") ? piece.replace(/^[ \t]+/, "") : piece,
  );
  return `${section.heading.trimEnd()}\n\n${body.join("").trim()}\n\n`;
}

function titlesIn(lines: readonly Line[], find: TitleFinder): Map<number, Title> {
  const titles = new Map<number, Title>();
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    const title = line?.isProse ? find(line, lines[at - 1], lines.slice(at + 1, at + 3)) : null;
    if (!title) continue;
    titles.set(at, title);
    if (title.lines > 1) at += title.lines - 1;
  }
  // Short numbered lines that follow one another are a list.
  const isItem = ([at, { mayBeItem, style }]: [number, Title]): boolean =>
    mayBeItem === true &&
    [at - 1, at + 1].some((near) => titles.get(near)?.mayBeItem && titles.get(near)?.style === style);
  return new Map([...titles].filter((entry) => !isItem(entry)));
}

/** A new style stands below those that are open, and a style seen before returns to its level. */
function placed(titles: ReadonlyMap<number, Title>, depthAbove: number): Placed[] {
  let open: Title[] = [];
  return [...titles].map(([at, found]) => {
    const namesDocument =
      at === 0 && depthAbove === 0 && found.lines > 0 && titles.get(found.lines)?.style === found.style;
    const title = namesDocument ? { ...found, style: "document" } : found;
    const level = open.findIndex(({ style }) => style === title.style);
    const above = level === -1 ? open : open.slice(0, level);
    open = [...above, title];
    // A number says nothing of the subject, so it is named after its chapter.
    const chapter = title.isBare
      ? above.findLast(({ style }) => style === "part" || style === "section")
      : undefined;
    const text = chapter ? `${chapter.text}, ${title.text}` : title.text;
    return { ...title, text, at, depth: depthAbove + open.length };
  });
}

/** A heading with nothing under it would be in no passage, so it stays text. */
function withBodies(titles: readonly Placed[], lineCount: number): Placed[] {
  return titles.filter(({ at, lines, depth }, index) => {
    const next = titles[index + 1];
    return (
      at + lines < (next?.at ?? lineCount) || (next !== undefined && next.depth > depth && depth < MAX_DEPTH)
    );
  });
}

/** A converted document may set a rule in a heading's type. With nothing under it, it becomes text. */
export function withoutEmptyHeadings(markdown: string): string {
  return sectionsOf(markdown)
    .map((section, at, sections) => {
      const isEmpty = section.depth > 0 && section.lines.every(({ text }) => text === "");
      const isLeaf = (sections[at + 1]?.depth ?? 0) <= section.depth;
      return isEmpty && isLeaf ? `\n${section.title}\n\n` : written(section);
    })
    .join("");
}
