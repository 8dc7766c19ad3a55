// A PDF has only pieces of text at places on a page. They are read in the order of the file, which follows the columns.
import { labelOf } from "./labels.ts";
import { asText, BULLET, unwrap } from "./lines.ts";
import { withoutRunningLines } from "./running-lines.ts";

interface Box {
  readonly text: string;
  readonly size: number;
  readonly left: number;
  readonly right: number;
  /** From the top of the page to the baseline. */
  readonly top: number;
}

export interface Piece extends Box {
  readonly font: string;
}

export interface Page {
  readonly height: number;
  readonly pieces: readonly Piece[];
}

export interface PdfLine extends Box {
  /** How many characters at its start are not in the type of the body. */
  readonly boldLength: number;
  /** More than one for the row of a table. */
  readonly cells: readonly string[];
}

/** Headers and footers stand within this share of the page from its edge. */
const MARGIN = 0.11;
/** A gap of this many times the type's size is between cells, not words. */
const CELL_GAP = 1.2;
/** Right under a cell of the line above, this is enough. */
const COLUMN_GAP = 0.5;
const MAX_COLUMNS = 30;

export function linesOf(pages: readonly Page[]): PdfLine[] {
  const bodyFonts = bodyFontsOf(pages);
  const lines = pages.map(({ pieces, height }) =>
    withJustifiedLines(runsOf(pieces)).map((run) => {
      const line = lineOf(run, bodyFonts);
      return { ...line, isInMargin: line.top < height * MARGIN || line.top > height * (1 - MARGIN) };
    }),
  );
  return withoutRunningLines(lines, (page) =>
    outermost(
      page.filter((line) => line.isInMargin),
      page,
    ),
  ).flatMap(withRows);
}

/** A bare number counts as the page's own only on the first or last line. */
function outermost<Line extends Box>(margin: readonly Line[], page: readonly Line[]): Line[] {
  const tops = page.map(({ top }) => top).sort((a, b) => a - b);
  return margin.filter(({ text, top }) => /\p{L}/u.test(text) || top === tops[0] || top === tops.at(-1));
}

/** Font names often say nothing, so any font that sets little of the text counts as bold. */
function bodyFontsOf(pages: readonly Page[]): Set<string | undefined> {
  const fonts = new Set([
    commonest(
      pages.flatMap(({ pieces }) => pieces),
      ({ font }) => font,
    ),
  ]);
  for (const { pieces } of pages) {
    if (pieces.reduce((sum, { text }) => sum + text.length, 0) > 500)
      fonts.add(commonest(pieces, ({ font }) => font));
  }
  return fonts;
}

/** The value that most of the text has. */
export function commonest<Item extends Box, Value>(
  items: readonly Item[],
  read: (item: Item) => Value,
): Value | undefined {
  const weights = new Map<Value, number>();
  for (const item of items) weights.set(read(item), (weights.get(read(item)) ?? 0) + item.text.length);
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** Pieces that follow one another on one baseline. */
function runsOf(pieces: readonly Piece[]): Piece[][] {
  const runs: Piece[][] = [];
  let isSpaced = false;
  let columns: number[] = [];
  let columnsAbove: number[] = [];
  for (const piece of pieces) {
    if (piece.text.trim() === "") {
      isSpaced = true;
      continue;
    }
    const run = runs.at(-1) ?? [];
    const last = run.at(-1);
    const size = Math.max(piece.size, last?.size ?? 0);
    const gap = piece.left - (last?.right ?? 0);
    const isBeside = last && Math.abs(piece.top - last.top) < size * 0.5 && gap > -size;
    const isInColumn = columnsAbove.some((left) => Math.abs(left - piece.left) < 0.1);
    if (isBeside && (gap < size * (isInColumn ? COLUMN_GAP : CELL_GAP) || isMark(run))) {
      run.push(isSpaced || gap > size * 0.15 ? { ...piece, text: ` ${piece.text}` } : piece);
    } else {
      runs.push([piece]);
      if (!isBeside) [columnsAbove, columns] = [columns, []];
      else if (columns.length < MAX_COLUMNS) columns.push(piece.left);
    }
    isSpaced = false;
  }
  return runs;
}

/** A justified line may have gaps as wide as a table's, but they are all alike and stand between single words. */
function withJustifiedLines(runs: readonly Piece[][]): Piece[][] {
  const lines: Piece[][][] = [];
  for (const run of runs) {
    const last = lines.at(-1)?.at(-1)?.at(-1);
    const isBeside = last && run[0] && Math.abs(run[0].top - last.top) < 1 && run[0].left > last.right;
    if (isBeside) lines.at(-1)?.push(run);
    else lines.push([run]);
  }
  return lines.flatMap((line) => (isJustified(line) ? [line.flatMap(spaced)] : line));
}

function isJustified(line: readonly Piece[][]): boolean {
  const words = line.map((run) =>
    run
      .map(({ text }) => text)
      .join("")
      .trim(),
  );
  const gaps = line.slice(1).map((run, at) => (run[0]?.left ?? 0) - (line[at]?.at(-1)?.right ?? 0));
  const areAlike = gaps.length > 0 && gaps.every((gap) => Math.abs(gap - (gaps[0] ?? 0)) < 1);
  const lowerCase = words.filter((word) => /^\p{Ll}/u.test(word));
  return areAlike && lowerCase.length >= 2 && words.slice(1).every((word) => !word.includes(" "));
}

function spaced(run: readonly Piece[]): Piece[] {
  return run.map((piece, at) => (at === 0 ? { ...piece, text: ` ${piece.text}` } : piece));
}

/** A bullet or a clause's number, which a tab sets apart from its text. */
function isMark(run: readonly Piece[]): boolean {
  if (run.length > 4) return false;
  const text = `${run.map((piece) => piece.text).join("")} `;
  return text.replace(BULLET, "") === "" || labelOf(text)?.rest === "";
}

function lineOf(run: readonly Piece[], bodyFonts: ReadonlySet<string | undefined>): PdfLine {
  const textOf = (pieces: readonly Piece[]): string =>
    pieces
      .map(({ text }) => text)
      .join("")
      .replace(/\s+/g, " ")
      .trim();
  const text = textOf(run);
  const plainAt = run.findIndex((piece) => bodyFonts.has(piece.font) && /\p{L}{2}/u.test(piece.text));
  const bold = plainAt === -1 ? text : textOf(run.slice(0, plainAt));
  return {
    text,
    cells: [text],
    boldLength: /\p{L}{3}/u.test(bold) ? bold.length : 0,
    size: commonest(run, ({ size }) => size) ?? 0,
    left: run[0]?.left ?? 0,
    right: run.at(-1)?.right ?? 0,
    top: run[0]?.top ?? 0,
  };
}

/** Lines that stand side by side are the cells of a row, and a cell may take several lines. */
function withRows(lines: readonly PdfLine[]): PdfLine[] {
  const rows: PdfLine[][][] = [];
  for (const [at, line] of lines.entries()) {
    const row = rows.at(-1) ?? [];
    const last = lines[at - 1];
    const drop = last ? (line.top - last.top) / line.size : Infinity;
    const edgeOf = (cell: readonly PdfLine[] | undefined): number =>
      Math.max(...(cell ?? []).map(({ right }) => right));
    if (line.left > edgeOf(row.at(-1)) && drop < 0.9 && drop > -10) {
      if (row.length === 1) row[0]?.unshift(...takeFirstCell(rows, line));
      row.push([line]);
    } else if (row.length > 1 && drop > 0 && drop < 1.8 && line.left > edgeOf(row.at(-2)))
      row.at(-1)?.push(line);
    else rows.push([[line]]);
  }
  return rows.flatMap((row) => {
    const first = row[0]?.[0];
    const cells = row.map((cell) => asText(unwrap(cell.map(({ text }) => text))));
    return first && row.length > 1 ? [{ ...first, cells, text: cells.join(" ") }] : row.flat();
  });
}

/** The first cell's earlier lines were taken for text, until a second cell showed up beside them. */
function takeFirstCell(rows: PdfLine[][][], second: PdfLine): PdfLine[] {
  const taken: PdfLine[] = [];
  const lowest = rows.at(-1)?.[0]?.[0]?.top ?? 0;
  // A cell that is centred in its row reaches as far above its neighbour as below.
  const highest = second.top - Math.min(Math.max(0, lowest - second.top), second.size) - second.size * 0.3;
  for (let row = rows.at(-2); row?.length === 1; row = rows.at(-2)) {
    const line = row[0]?.[0];
    if (!line || line.right > second.left || line.top < highest || line.top > lowest) break;
    taken.unshift(line);
    rows.splice(-2, 1);
  }
  return taken;
}
