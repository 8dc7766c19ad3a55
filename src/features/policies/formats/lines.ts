// What a line of any format says about itself.
import { labelOf } from "./labels.ts";

export const BULLET = /^(?:[-*+–] +|[•◦▪■●○‣·➢►✓\uE000-\uF8FF]\s*)/;
const JOINING_WORD =
  /(?:^|\s)(?:the|of|and|or|to|for|with|by|der|die|das|des|dem|den|und|oder|von|für|mit|le|la|les|de|du|et|ou|à|el|los|las|del|y|e|o|do|da|il|di|per|por|para|que|che)$/;
/** Words that keep their hyphen when a line ends in it. */
const HYPHENATED =
  /^(?:check-(?:in|out)|no-show|wi-fi|e-mail|non-|pequeno-|petit-|self-|\p{L}+-(?:se|lhe)$)/iu;

export function withoutEmphasis(text: string): string {
  return text
    .replace(/\*\*+|__+|<\/?(?:b|strong|u)>/g, "")
    .replace(/\\(?=[.)#*-])/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^([*_])([^*_]+)\1$/, "$2");
}

export function endsSentence(text: string): boolean {
  return /[.!?:;][*_"”»)\s]*$/.test(text.slice(-8));
}

/** True if the sentence plainly goes on in the next line. */
export function runsOn(line: string, next: string): boolean {
  if (BULLET.test(next) || endsSentence(line)) return false;
  const end = line.slice(-12).trimEnd();
  return (
    /,$|\p{L}[-\u00AD]$/u.test(end) || JOINING_WORD.test(end) || (/^\p{Ll}/u.test(next) && !opensClause(next))
  );
}

export function opensClause(text: string): boolean {
  const label = labelOf(withoutEmphasis(text));
  if (!label) return false;
  return label.kind === "letter" || label.kind === "bracket" || /^(?:[\p{Lu}("„“«¿]|$)/u.test(label.rest);
}

export function isCapitals(text: string): boolean {
  return /\p{Lu}{3}/u.test(text) && !/\p{Ll}/u.test(text.replace(/[ßºª]/g, ""));
}

/** Joins wrapped lines, and mends the words that were divided. */
export function unwrap(lines: readonly string[]): string {
  const pieces = lines.map((line, at) => {
    const next = lines[at + 1];
    if (next === undefined) return line;
    const start = /(\p{L}+)[-\u00AD\u2010]$/u.exec(line.slice(-40))?.[1];
    if (!start || /^(?:und|oder|bzw|sowie|and|or)\b/.test(next)) return `${line} `;
    const end = /^\p{L}*/u.exec(next)?.[0] ?? "";
    const isDivided = /^\p{Ll}/u.test(end) || isCapitals(start + end);
    return isDivided && !HYPHENATED.test(`${start}-${end}`) ? line.slice(0, -1) : line;
  });
  return pieces.join("");
}

/** Keeps a document's text from being read as a heading, a comment, code or front matter. */
export function asText(text: string): string {
  return text
    .replace(/[\u00AD\u200B\uFEFF]/g, "")
    .replace(/\u00A0/g, " ")
    .replace(/^( ?)(#+ |<(?![\s\d])|```|~~~|---|===)/, "$1\\$2");
}

export function markdownTable(rows: readonly (readonly string[])[]): string {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const [header = [], ...body] = rows;
  const columns = Array.from({ length: width }, (_, at) => header[at] ?? "");
  return [columns, columns.map(() => "---"), ...body]
    .map(
      (row) =>
        `| ${row.map((cell) => cell.replace(/\s+/g, " ").trim().replaceAll("|", "\\|")).join(" | ")} |`,
    )
    .join("\n");
}
