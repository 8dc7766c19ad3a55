import { type CellObject, CFB, read, type WorkBook } from "@e965/xlsx";
import { invalid, Refusal } from "../../../kernel/refusal.ts";
import { type FileLimits, type OpenedFile, requireRowWithinLimit } from "./file.ts";
import { cellText } from "./workbook-cells.ts";
import { entriesOf, passwordProtected, unpack } from "./zip.ts";

type WorkbookType = "xlsx" | "xls";

/** Both levels have holes where the sheet is blank. */
type Grid = readonly (readonly (CellObject | undefined)[] | undefined)[];

const VALUES_ONLY = {
  type: "buffer",
  dense: true,
  cellNF: true,
  cellText: false,
  cellHTML: false,
  cellFormula: false,
} as const;

export function openWorkbook(file: Buffer, type: WorkbookType, limits: FileLimits): OpenedFile {
  try {
    const book = read(type === "xlsx" ? checkedCopy(file, limits) : file, { ...VALUES_ONLY });
    return { format: `${type} workbook`, isWorkbook: true, ...sheetsOf(book, limits) };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (/password|encrypt/i.test(String(error))) throw passwordProtected();
    throw invalid`The file is damaged, or is not an ${type} workbook. Export it again, or save it as CSV.`;
  }
}

/** The workbook's XML, known to be within the limits, in an archive that needs no unpacking. */
function checkedCopy(zip: Buffer, limits: FileLimits): Buffer {
  const entries = entriesOf(zip).filter(({ name }) => /\.(?:xml|rels)$/i.test(name));
  if (!entries.some(({ name }) => /(?:^|\/)workbook\d*\.xml$/i.test(name))) {
    throw invalid`The file is a zip archive or a document, not an xlsx workbook. Unpack it, or save it as xlsx or CSV.`;
  }
  const copy = CFB.utils.cfb_new();
  for (const [name, xml] of unpack(entries, zip.length, limits)) {
    requireRowWithinLimit(lastFilledRow(xml), limits);
    disableLinks(xml);
    CFB.utils.cfb_add(copy, name, xml, { unsafe: true });
  }
  return CFB.write(copy, { fileType: "zip", type: "buffer" });
}

/** The range that a sheet declares will not do: formatting a whole column stretches it to the last row. */
function lastFilledRow(xml: Buffer): number {
  const lastCell = xml.lastIndexOf("</c>");
  const row = lastCell < 0 ? -1 : xml.lastIndexOf("<row ", lastCell);
  return row < 0 ? 0 : Number(/ r="(\d+)"/.exec(xml.toString("latin1", row, row + 200))?.[1] ?? 0);
}

/** The library makes a cell for every place that a link covers, which can be billions. Renamed, it is skipped. */
function disableLinks(xml: Buffer): void {
  for (let at = xml.indexOf("hyperlink"); at >= 0; at = xml.indexOf("hyperlink", at + 1)) {
    if (/<(?:\w*:)?$/.test(xml.toString("latin1", Math.max(0, at - 64), at))) xml.write("_", at);
  }
}

function sheetsOf(book: WorkBook, limits: FileLimits): Pick<OpenedFile, "sheets" | "estimatedRows"> {
  const isFrom1904 = Boolean(book.Workbook?.WBProps?.date1904);
  const found = book.SheetNames.map((name, position) => {
    const sheet = book.Sheets[name];
    // The library leaves out a sheet that it cannot read, and another must not be taken in its place.
    if (sheet === undefined) throw invalid`The sheet ${name} is damaged. Export the file again.`;
    const grid: Grid = sheet["!data"] ?? [];
    const isHidden = Boolean(book.Workbook?.Sheets?.[position]?.Hidden);
    return { name, grid, isHidden, ...extentOf(grid, limits) };
  });
  if (found.every(({ height }) => height === 0))
    throw invalid`The workbook is empty. It needs at least a header row.`;
  if (found.reduce((cells, { height, width }) => cells + height * width, 0) > limits.cells) {
    throw invalid`The workbook is over the limit of ${limits.cells.toLocaleString("en")} cells. ${limits.remedy}`;
  }
  const visibleFirst = found.toSorted((one, other) => Number(one.isHidden) - Number(other.isHidden));
  return {
    estimatedRows: Math.max(...found.map(({ height }) => height)),
    sheets: visibleFirst.map(({ name, grid, height, width }) => ({
      name,
      *rows(): Iterable<string[]> {
        for (let row = 0; row < height; row += 1) {
          yield Array.from({ length: width }, (_, column) => cellText(grid[row]?.[column], isFrom1904));
        }
      },
    })),
  };
}

function extentOf(grid: Grid, limits: FileLimits): { height: number; width: number } {
  const extent = { height: 0, width: 0 };
  for (const [index, cells] of Object.entries(grid)) {
    if (!cells?.length) continue;
    extent.height = Number(index) + 1;
    extent.width = Math.max(extent.width, cells.length);
  }
  requireRowWithinLimit(extent.height, limits);
  return extent;
}
