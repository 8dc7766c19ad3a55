// The ways in which a line can be a heading without being marked as one.
import { labelOf } from "./labels.ts";
import { BULLET, endsSentence, isCapitals, runsOn, withoutEmphasis } from "./lines.ts";

/** A line that is not blank. */
export interface Line {
  readonly text: string;
  /** The line as written, with the blank lines after it. */
  readonly raw: string;
  /** Tables and code hold no headings. */
  readonly isProse: boolean;
}

export interface Title {
  readonly text: string;
  /** Titles of one style stand at one level. */
  readonly style: string;
  /** How many lines the heading replaces. None for a title that runs into its paragraph. */
  readonly lines: number;
  /** Set where only its number marks it, as it would an item of a list. */
  readonly mayBeItem?: boolean;
  /** Set for a number with no words, such as `Art. 5`. */
  readonly isBare?: boolean;
}

export type TitleFinder = (line: Line, before: Line | undefined, after: readonly Line[]) => Title | null;

const MAX_TITLE_CHARACTERS = 180;
const OPENS_TITLE = /^[("„“«¿¡']?\s?(?:\p{Lu}|\p{Extended_Pictographic})/u;
const NESTED_ITEM = /^[ \t]+[-*+] /;
const FIGURE = /[€£$@]|\d[:.h]\d\d|\d ?(?:%|EUR|Uhr|[ap]m\b)|\d{5}|www\.|https?:/i;

/** A line of its own that is bold, in capitals, numbered or a question. */
export const markedLine: TitleFinder = (line, before, after) => {
  const title = markedTitle(line, before, after);
  if (title || !after[0]) return title;
  // The name of a group of questions or clauses.
  const isAbove = (!before || /[.!]$/.test(before.text)) && isPlainTitle(line.text);
  const below = isAbove ? markedTitle(after[0], line, after.slice(1)) : null;
  return below && !below.mayBeItem ? { text: line.text, style: "plain", lines: 1 } : null;
};

function markedTitle(line: Line, before: Line | undefined, [next]: readonly Line[]): Title | null {
  if (!next || line.text.length > MAX_TITLE_CHARACTERS || isWrapped(before, line)) return null;
  const text = withoutEmphasis(line.text);
  const label = labelOf(text);
  const words = label?.rest ?? text;
  const isBold = isAllBold(line.text);
  if (label && words === "") {
    const name = withoutEmphasis(next.text);
    const isSure = label.isNamed || isBold || label.kind === "roman";
    if (isSure && next.isProse && !labelOf(name) && isTitle(name, isAllBold(next.text) ? 16 : 10)) {
      return { text: `${text} ${name}`, style: label.kind, lines: 2 };
    }
    return label.isNamed ? { text, style: label.kind, lines: 1, isBare: true } : null;
  }
  if (!OPENS_TITLE.test(words)) return null;
  if (/\?$/.test(words) && !/[.!] /.test(words.slice(4)))
    return { text, style: label?.kind ?? "question", lines: 1 };
  if (isBold || isCapitals(words)) {
    const style = label?.kind ?? (isCapitals(words) ? "capitals" : "bold");
    const isHeading = isTitle(words, label ? 22 : 14, label ? 12 : 4) && (isBold || !isWrapped(line, next));
    return isHeading && (label || !FIGURE.test(words)) ? { text, style, lines: 1 } : null;
  }
  if (!label || label.kind === "bracket" || isWrapped(line, next) || FIGURE.test(words)) return null;
  if (label.isNamed) return isTitle(words, 18, 7) ? { text, style: label.kind, lines: 1 } : null;
  if (NESTED_ITEM.test(next.raw)) return null;
  const isHeading = isTitle(words, words.endsWith(":") ? 4 : 12, 3);
  return isHeading ? { text, style: label.kind, lines: 1, mayBeItem: true } : null;
}

/** A short line with no mark at all, above a sentence, a list or a table. */
export const plainLine: TitleFinder = (line, before, [next]) => {
  if (!next || !isPlainTitle(withoutEmphasis(line.text)) || isWrapped(line, next)) return null;
  const standsApart = !before || endsBlock(before) || endsSentence(before.text) || BULLET.test(before.text);
  const hasBody = !next.isProse || next.text.length > 50 || /[.!]$/.test(next.text) || BULLET.test(next.text);
  if (!standsApart || !hasBody || before?.text.endsWith(":")) return null;
  return { text: withoutEmphasis(line.text), style: "plain", lines: 1 };
};

/** The first words of a paragraph: `**Pets.** Dogs…`, `PETS: Dogs…` or `4. Pets: Dogs…`. */
export const runIn: TitleFinder = (line, before) => {
  if (isWrapped(before, line)) return null;
  const start = line.text.slice(0, MAX_TITLE_CHARACTERS).replace(BULLET, "");
  const text = withoutEmphasis(start);
  const label = labelOf(text);
  const words = label?.rest ?? text;
  const number = text.slice(0, text.length - words.length);
  const name = boldOpening(start, number) ?? plainOpening(words, label?.isNamed ?? false, label !== null);
  if (name && OPENS_TITLE.test(name) && !FIGURE.test(name)) {
    return {
      text: number + name,
      style: label?.kind ?? (BULLET.test(line.text) ? "item" : "run-in"),
      lines: 0,
    };
  }
  const isClause = label?.isNamed && OPENS_TITLE.test(words);
  return isClause
    ? { text: number.replace(/[\s–—-]+$/, ""), style: label.kind, lines: 0, isBare: true }
    : null;
};

function boldOpening(start: string, number: string): string | null {
  const [, opening = "", rest = ""] =
    /^(.{0,20}?(?:\*\*|__)[^*_]*\p{L}{3}[^*_]*(?:\*\*|__))(.+)/u.exec(start) ?? [];
  if (withoutEmphasis(opening.split(/\*\*|__/)[0] ?? "").length > number.length) return null;
  const name = withoutEmphasis(opening).slice(number.length);
  // A bold subject, as in "**Dogs** are welcome", is only emphasis.
  const isSetOff = /[.:?–—-]$/.test(name) || /^\s*(?:[.:–—-]|\p{Lu})/u.test(rest);
  const title = name.replace(/[\s.:–—-]+$/, "");
  return isSetOff && isTitle(title, title.endsWith("?") ? 25 : 10) ? title : null;
}

function plainOpening(words: string, isNamed: boolean, isNumbered: boolean): string | null {
  const [, name, mark = ""] = /^([^.:!?]{3,80}?)( ?:|\.-?|\?| [–—-]) +\S/.exec(words) ?? [];
  if (!name) return null;
  if (mark === "?") return `${name}?`;
  if (isCapitals(name)) return isTitle(name, 10) ? name : null;
  if (mark.startsWith(".") && (!isNumbered || /(?:^| )\S{1,3}$/.test(name))) return null;
  return isTitle(name, isNamed ? 7 : 4) ? name : null;
}

function isAllBold(text: string): boolean {
  const outside = text.replace(/(\*\*|__).+?\1|<(b|strong|u)>.+?<\/\2>|^([*_])[^*_]+\3$/g, "").trim();
  return outside !== text && !/\p{L}/u.test(labelOf(`${outside} `)?.rest ?? outside);
}

function isPlainTitle(text: string): boolean {
  const hasWords = OPENS_TITLE.test(text) && !FIGURE.test(text) && !/[:|] ./.test(text) && !labelOf(text);
  return hasWords && text.length <= 70 && isTitle(text, text.endsWith(":") ? 3 : 8);
}

/** Only a very short title may end in a full stop. */
function isTitle(text: string, maxWords: number, maxWordsWithStop = 0): boolean {
  const limit = /[.!]$/.test(text) ? maxWordsWithStop : maxWords;
  return (
    /\p{L}{2}/u.test(text) && text.split(" ").length <= limit && !runsOn(text, "") && !text.endsWith(";")
  );
}

function endsBlock({ raw, isProse }: Line): boolean {
  return !isProse || raw.indexOf("\n") !== raw.lastIndexOf("\n");
}

function isWrapped(line: Line | undefined, next: Line): boolean {
  if (!line || endsBlock(line)) return false;
  return runsOn(line.text, next.text);
}
