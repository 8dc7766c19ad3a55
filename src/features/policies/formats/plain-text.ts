import { BULLET, endsSentence, isCapitals, markdownTable, opensClause, runsOn, unwrap } from "./lines.ts";
import { isPageNumber, withoutRunningLines } from "./running-lines.ts";

const CELL_GAP = /\t+| {3,}/;
/** Text is wrapped at a width in this range, or not at all. */
const WRAP = { from: 50, to: 135 };

/** Plain text as Markdown: wrapped lines joined, columns as tables, and no indent that would make code. */
export function textToMarkdown(text: string): string {
  const pages = text
    .replaceAll("\u00A0", " ")
    .split("\f")
    .map((page) => page.split("\n").map((line) => ({ text: line.trim() })));
  const lines = withoutRunningLines(pages, (page) => {
    const filled = page.filter(({ text }) => text !== "");
    return pages.length > 1 ? [...filled.slice(0, 2), ...filled.slice(-2)] : [];
  })
    .flat()
    .map(({ text }) => text)
    .filter((line) => !(/^\p{L}/u.test(line) && isPageNumber(line)));
  const lengths = lines.map((line) => line.length).filter((length) => length > 0);
  const longest = lengths.toSorted((a, b) => a - b)[Math.floor(lengths.length * 0.95)] ?? 0;
  const width = longest >= WRAP.from && longest <= WRAP.to ? longest : Infinity;

  const blocks: string[][] = [];
  for (const [at, line] of lines.entries()) {
    const last = lines[at - 1] ?? "";
    const isRow = cellsOf(line).length > 1;
    const goesOn = isRow
      ? cellsOf(last).length > 1
      : cellsOf(last).length === 1 && isWrapped(last, line, width);
    if (goesOn) blocks.at(-1)?.push(line);
    else blocks.push([line]);
  }
  return blocks
    .map((block) =>
      block.length > 1 && cellsOf(block[0] ?? "").length > 1
        ? `\n${markdownTable(block.map(cellsOf))}\n`
        : unwrap(block)
            .replace(BULLET, "- ")
            .replace(/[ \t]+/g, " "),
    )
    .join("\n");
}

function cellsOf(line: string): string[] {
  return opensClause(line) || BULLET.test(line) || line.startsWith("|") ? [line] : line.split(CELL_GAP);
}

function isWrapped(line: string, next: string, width: number): boolean {
  if ([line, next].some((text) => /^(?:$|[#|]|[-=_*]{3})/.test(text)) || BULLET.test(next)) return false;
  if (runsOn(line, next)) return line.length >= WRAP.from / 2;
  if (endsSentence(line) || opensClause(next) || isCapitals(line) !== isCapitals(next)) return false;
  return line.length + (next.split(" ")[0]?.length ?? 0) >= width * 0.9;
}
