import { type CellObject, read, type WorkBook } from "@e965/xlsx";
import { unzipSync, zipSync } from "fflate";
import { invalid, Refusal } from "../../../kernel/refusal.ts";
import { type FileLimits, type OpenedFile, requireRowWithinLimit, tooLarge } from "./file.ts";
import { cellText } from "./workbook-cells.ts";

type WorkbookType = "xlsx" | "xls";

/** Both levels have holes where the sheet is blank. */
type Grid = readonly (readonly (CellObject | undefined)[] | undefined)[];

const MAX_PARTS = 2000;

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
    if (/password|encrypt/i.test(String(error)))
      throw invalid`The file is protected by a password. Save a copy without one.`;
    throw invalid`The file is damaged, or is not an ${type} workbook. Export it again, or save it as CSV.`;
  }
}

/** SheetJS unpacks without a bound, so it gets the workbook's XML, within the limits, in an archive that is not packed. */
function checkedCopy(zip: Buffer, limits: FileLimits): Uint8Array {
  const parts = unpack(zip, limits);
  if (!Object.keys(parts).some((name) => /(?:^|[/\\])workbook\d*\.xml$/i.test(name))) {
    throw invalid`The file is a zip archive or a document, not an xlsx workbook. Unpack it, or save it as xlsx or CSV.`;
  }
  for (const [name, part] of Object.entries(parts)) {
    const xml = Buffer.from(part.buffer, part.byteOffset, part.length);
    if (
      /worksheets.sheet\d*\.xml$/i.test(name) &&
      !/<\/(?:\w+:)?worksheet\s*>/.test(xml.subarray(-1024).toString())
    ) {
      throw invalid`A sheet is damaged, or unpacks to more than it declares. Export the file again.`;
    }
    requireRowWithinLimit(lastFilledRow(xml), limits);
    disableLinks(xml);
  }
  return zipSync(parts, { level: 0 });
}

/** fflate cuts a part off at the size that it declares, so those sizes bound the memory. */
function unpack(zip: Buffer, limits: FileLimits): Record<string, Uint8Array> {
  let parts = 0;
  let bytes = 0;
  return unzipSync(zip, {
    filter({ name, size, originalSize }) {
      if (!/\.(?:xml|rels)$/i.test(name)) return false;
      parts += 1;
      bytes += Math.max(size, originalSize);
      if (parts > MAX_PARTS) throw invalid`The file is over the limit of ${MAX_PARTS} parts.`;
      if (bytes > limits.unpackedBytes) throw tooLarge("unpacked workbook", limits.unpackedBytes, limits);
      return true;
    },
  });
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
