import { Lexer, type Token } from "marked";
import { withMissingHeadings } from "../formats/headings.ts";
import { opensClause } from "../formats/lines.ts";

/** Blocks under one heading share a passage up to this size. */
const USUAL_CHARACTERS = 1200;
/** Numbered clauses each have a subject of their own, so fewer share a passage. */
const CLAUSES_CHARACTERS = 700;
/** Numbered lines that are shorter, on average, are steps or items and belong together. */
const MIN_CLAUSE_CHARACTERS = 120;
/** A single paragraph, list or table stays whole up to this size. */
export const MAX_PASSAGE_CHARACTERS = 3000;
/** A heading is indexed and quoted with every passage below it, so a longer one is read as text. */
const MAX_HEADING_CHARACTERS = 200;
/** Before an item of a list, then after a line, a sentence or a word. */
const BREAKS_BEST_FIRST = [/\n(?=[-*+] |\d+[.)] )/g, /\n/g, /\. /g, / /g];

type Block = Pick<Token, "type" | "raw">;

export interface Excerpt {
  /** The headings above the text, outermost first. */
  readonly headings: readonly string[];
  readonly text: string;
}

/** Cuts Markdown into passages that are quoted as written and never cross a heading, marked or not. */
export function cutPassages(markdown: string): Excerpt[] {
  const excerpts: Excerpt[] = [];
  let outline: { depth: number; text: string }[] = [];
  let pending = "";
  const flush = (): void => {
    const headings = outline.map((heading) => heading.text);
    for (const text of withinLimit(pending)) excerpts.push({ headings, text });
    pending = "";
  };

  for (const block of new Lexer().blockTokens(withMissingHeadings(markdown))) {
    if (block.type === "heading") {
      flush();
      const text = headingOf(block.text);
      outline = [...outline.filter(({ depth }) => depth < block.depth), { depth: block.depth, text }];
      if (text !== block.text) pending = `${block.text}\n\n`;
    } else if (isUnread(block)) {
      flush();
    } else if (block.type === "table" && pending.length + block.raw.length > MAX_PASSAGE_CHARACTERS) {
      if (!isIntroduction(pending)) flush();
      for (const part of cutTable(block.raw)) {
        pending += part;
        flush();
      }
    } else {
      for (const part of clausesOf(block)) {
        if (startsPassage(part, pending)) flush();
        pending += part.raw;
      }
    }
  }
  flush();
  return excerpts;
}

function headingOf(text: string): string {
  if (text.length <= MAX_HEADING_CHARACTERS) return text;
  return text.slice(0, lastBreak(text.slice(0, MAX_HEADING_CHARACTERS))).trim();
}

/** What a reader of the rendered page never sees as text. */
function isUnread({ type, raw }: Token): boolean {
  return (
    type === "hr" || (type === "html" && raw.trimStart().startsWith("<!--") && raw.trimEnd().endsWith("-->"))
  );
}

/** Markdown reads a run of numbered clauses as one list or one paragraph. */
function clausesOf(block: Block): Block[] {
  if (block.type !== "list" && block.type !== "paragraph") return [block];
  const clauses: string[] = [];
  for (const line of block.raw.split(/(?<=\n)/)) {
    clauses.push(isClause(line) ? line : (clauses.pop() ?? "") + line);
  }
  if (block.raw.length < clauses.length * MIN_CLAUSE_CHARACTERS) return [block];
  return clauses.map((raw) => ({ type: isClause(raw) ? "clause" : block.type, raw }));
}

/** A lettered or indented line is a part of the clause above it. */
function isClause(text: string): boolean {
  return /^(?!\s|\(?[a-z][.)])/i.test(text) && opensClause(text.slice(0, 80));
}

function startsPassage({ type, raw }: Block, pending: string): boolean {
  const usual = type === "clause" ? CLAUSES_CHARACTERS : USUAL_CHARACTERS;
  const room = isIntroduction(pending) ? MAX_PASSAGE_CHARACTERS : usual;
  return type !== "space" && pending.length + raw.length > room;
}

function isIntroduction(text: string): boolean {
  return text.trimEnd().endsWith(":");
}

/** Each part opens with the table's own header, without which a row's figures mean nothing. */
function cutTable(table: string): string[] {
  const lines = table.trim().split("\n");
  const header = lines.slice(0, 2).join("\n");
  if (table.length <= MAX_PASSAGE_CHARACTERS || header.length > USUAL_CHARACTERS) return [table];

  const parts: string[] = [];
  let rows = "";
  for (const row of lines.slice(2)) {
    if (rows !== "" && rows.length + row.length > USUAL_CHARACTERS) {
      parts.push(header + rows);
      rows = "";
    }
    rows += `\n${row}`;
  }
  return [...parts, header + rows];
}

function withinLimit(text: string): string[] {
  const pieces: string[] = [];
  let rest = text.trim();
  while (rest.length > MAX_PASSAGE_CHARACTERS) {
    const end = lastBreak(rest.slice(0, USUAL_CHARACTERS));
    pieces.push(rest.slice(0, end).trim());
    rest = rest.slice(end);
  }
  return [...pieces, rest.trim()].filter((piece) => piece !== "");
}

function lastBreak(text: string): number {
  const ends = BREAKS_BEST_FIRST.map((mark) => {
    const last = [...text.matchAll(mark)].at(-1);
    return last ? last.index + last[0].length : 0;
  });
  return ends.find((end) => end > text.length / 4) ?? text.toWellFormed().replace(/\uFFFD$/, "").length;
}
