// Joins a PDF's lines into paragraphs, headings and tables.
import {
  asText,
  BULLET,
  endsSentence,
  isCapitals,
  markdownTable,
  opensClause,
  runsOn,
  unwrap,
} from "./lines.ts";
import { commonest, type PdfLine } from "./pdf-lines.ts";

const MAX_HEADING_CHARACTERS = 150;
/** How many lines on each side show where a column ends. */
const NEIGHBOURS = 8;

export function linesToMarkdown(lines: readonly PdfLine[]): string {
  const bodySize = commonest(lines, ({ size }) => size) ?? 0;
  const spacing = usualSpacing(lines);
  const blocks: PdfLine[][] = [];
  for (const [at, line] of lines.entries()) {
    const last = lines[at - 1];
    const near = lines.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS);
    if (last && goesOn(last, line, near, spacing)) blocks.at(-1)?.push(line);
    else blocks.push([line]);
  }

  const isHeading = (block: readonly PdfLine[]): boolean => {
    const text = textOf(block);
    const isSentence = /[.,;]$/.test(text) && text.split(" ").length > 6;
    const isLarge = block.every((line) => line.size > bodySize * 1.12 && !isRow(line));
    return isLarge && !isSentence && text.length <= MAX_HEADING_CHARACTERS && /\p{L}/u.test(text);
  };
  const sizes = [...new Set(blocks.filter(isHeading).map((block) => block[0]?.size ?? 0))].sort(
    (a, b) => b - a,
  );
  return blocks
    .map((block) => {
      if (block.length > 1 && block.every(isRow)) return markdownTable(block.map(({ cells }) => cells));
      if (!isHeading(block)) return paragraph(block);
      return `${"#".repeat(Math.min(6, sizes.indexOf(block[0]?.size ?? 0) + 1))} ${textOf(block)}`;
    })
    .join("\n\n");
}

/** From one line of a paragraph to the next, in times the type's size. */
function usualSpacing(lines: readonly PdfLine[]): number {
  const spacings = lines
    .map((line, at) => (line.top - (lines[at - 1]?.top ?? line.top)) / line.size)
    .filter((spacing) => spacing > 0.9 && spacing < 2.6)
    .sort((a, b) => a - b);
  return spacings[Math.floor(spacings.length / 4)] ?? 1.2;
}

function goesOn(last: PdfLine, line: PdfLine, near: readonly PdfLine[], spacing: number): boolean {
  if (isRow(last) || isRow(line)) return isRow(last) && isRow(line);
  if (Math.abs(last.size - line.size) > 0.5 || BULLET.test(line.text)) return false;
  const drop = (line.top - last.top) / line.size;
  if (runsOn(last.text, line.text)) return true;
  if (drop > spacing * 1.25 || opensClause(line.text)) return false;
  const changesType = isBold(last)
    ? line.boldLength === 0
    : line.boldLength > 0 && (isBold(line) || endsSentence(last.text));
  if (changesType || (isCapitals(last.text) && !isCapitals(line.text))) return false;
  // A sentence that ends with its line may end the paragraph too, and a title may follow.
  if (endsSentence(last.text) && (drop < 0 || /^[^.]{0,40}:|^[^.]{0,60}$|^\p{Lu}{3}/u.test(line.text)))
    return false;

  const column = near.filter((other) => !isRow(other) && other.left < last.right && other.right > last.left);
  const edge = Math.max(...column.map(({ right }) => right));
  const firstWord =
    ((line.right - line.left) / line.text.length) * ((line.text.split(" ")[0]?.length ?? 0) + 3);
  return last.right + firstWord > edge && last.text.length > 25;
}

function paragraph(block: readonly PdfLine[]): string {
  const text = textOf(block);
  const plainAt = block.findIndex((line) => !isBold(line));
  const opening = block.slice(0, plainAt + 1).map((line) => line.text.slice(0, line.boldLength));
  const boldLength = plainAt === -1 ? text.length : unwrap(opening.filter(Boolean)).length;
  const bullet = BULLET.exec(text)?.[0] ?? "";
  const bold = text.slice(bullet.length, boldLength).trim();
  const rest = text.slice(bold ? boldLength : bullet.length);
  return `${bullet && "- "}${bold && `**${asText(bold)}**`}${asText(rest)}`;
}

function textOf(block: readonly PdfLine[]): string {
  return unwrap(block.map(({ text }) => text));
}

function isRow({ cells }: PdfLine): boolean {
  return cells.length > 1;
}

function isBold({ boldLength, text }: PdfLine): boolean {
  return boldLength === text.length;
}
