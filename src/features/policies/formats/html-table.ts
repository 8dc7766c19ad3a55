import type { HtmlElement } from "@mixmark-io/domino";
import { markdownTable, withoutEmphasis } from "./lines.ts";

/** A cell with more text than this holds a clause, not a figure. */
const MAX_CELL_CHARACTERS = 400;
const MAX_LABEL_CHARACTERS = 80;
const MAX_SPAN = 30;

/** `contents` has the Markdown of each cell. A table that only lays out the page becomes paragraphs. */
export function tableToMarkdown(table: HtmlElement, contents: ReadonlyMap<HtmlElement, string>): string {
  const rows = Array.from(table.querySelectorAll("tr"))
    .filter((row) => row.closest("table") === table)
    .map((row) => Array.from(row.children));
  const textOf = (cell: HtmlElement): string => contents.get(cell)?.trim() ?? "";
  const texts = rows.map((row) => row.map(textOf).filter((text) => text !== ""));
  const isLayout =
    rows.length < 2 ||
    texts.every((row) => row.length < 2) ||
    Boolean(table.querySelector("table, h1, h2, h3")) ||
    texts.some((row) => row.length < 3 && row.some((text) => text.length > MAX_CELL_CHARACTERS));
  const caption = Array.from(table.children).find(({ nodeName }) => nodeName === "CAPTION");
  const body = isLayout ? texts.map(asParagraphs).join("\n\n") : markdownTable(grid(rows, textOf));
  return `${caption ? textOf(caption) : ""}\n\n${body}`;
}

function asParagraphs([first = "", ...rest]: readonly string[]): string {
  const isLabel = rest.length > 0 && first.length <= MAX_LABEL_CHARACTERS && !/^#|\n/.test(first);
  return [isLabel ? `**${withoutEmphasis(first)}**` : first, ...rest].join("\n\n");
}

/** A merged cell is repeated in each row that it covers, so that every row can be read alone. */
function grid(rows: readonly HtmlElement[][], textOf: (cell: HtmlElement) => string): string[][] {
  const cells = rows.map((): string[] => []);
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const cell of row) {
      while (cells[top]?.[left] !== undefined) left += 1;
      const text = withoutEmphasis(textOf(cell).replace(/^#+ /gm, ""));
      const width = spanOf(cell, "colspan");
      for (const covered of cells.slice(top, top + spanOf(cell, "rowspan"))) {
        for (let at = 0; at < width; at++) covered[left + at] = at === 0 || row.length > 1 ? text : "";
      }
      left += width;
    }
  }
  return cells.map((row) => Array.from(row, (text) => text ?? "")).filter((row) => row.some(Boolean));
}

function spanOf(cell: HtmlElement, attribute: string): number {
  return Math.min(MAX_SPAN, Math.max(1, Number(cell.getAttribute(attribute)) || 1));
}
