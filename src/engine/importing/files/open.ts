// Any file comes down to sheets of text. Its type is read from its bytes, never from its name.
import { invalid } from "../../../kernel/refusal.ts";
import { type Bytes, type FileLimits, type OpenedFile, tooLarge } from "./file.ts";
import { openText } from "./text.ts";

export type { Bytes, FileLimits, OpenedFile } from "./file.ts";

const HEAD_BYTES = 4096;
const PIECE_BYTES = 64 * 1024;

const WORKBOOK_SIGNATURES = [
  ["PK\x03\x04", "xlsx"],
  ["\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "xls"],
] as const;

const OTHER_SIGNATURES = [
  ["%PDF-", "a PDF"],
  ["\x89PNG", "an image"],
  ["\xff\xd8\xff", "an image"],
  ["GIF87a", "an image"],
  ["GIF89a", "an image"],
  ["II*\0", "an image"],
  ["MM\0*", "an image"],
  ["{\\rtf", "a word processor's document"],
  ["\x1f\x8b", "a gzip archive"],
  ["PK\x05\x06", "an empty zip archive"],
  ["7z\xbc\xaf", "a 7z archive"],
  ["Rar!\x1a", "a RAR archive"],
] as const;

/** `encoding` is for text in an old encoding other than Windows-1252, which the bytes cannot settle. */
export async function openFile(bytes: Bytes, limits: FileLimits, encoding?: string): Promise<OpenedFile> {
  const head = (await readPast(bytes, HEAD_BYTES)).subarray(0, HEAD_BYTES);
  const start = head.toString("latin1");
  const [, other] = OTHER_SIGNATURES.find(([signature]) => start.startsWith(signature)) ?? [];
  if (other) throw invalid`The file is ${other}. Import a CSV, tab-separated, xlsx or xls file.`;

  const [, type] = WORKBOOK_SIGNATURES.find(([signature]) => start.startsWith(signature)) ?? [];
  if (type === undefined) return openText(bytes, head, limits, encoding);

  const whole = await readPast(bytes, limits.workbookBytes);
  if (whole.length > limits.workbookBytes) throw tooLarge("workbook", limits.workbookBytes, limits);
  // The library is large, and most imports never need it.
  const { openWorkbook } = await import("./workbook.ts");
  return openWorkbook(whole, type, limits);
}

/** A file that is at hand, in pieces, because the parser holds every row of a piece at once. */
export function bytesOf(whole: Uint8Array): Bytes {
  return function* (): Iterable<Uint8Array> {
    for (let start = 0; start < whole.length; start += PIECE_BYTES) {
      yield whole.subarray(start, start + PIECE_BYTES);
    }
  };
}

/** Stops as soon as it has more than `length` bytes. */
async function readPast(bytes: Bytes, length: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let total = 0;
  for await (const chunk of bytes()) {
    chunks.push(chunk);
    total += chunk.length;
    if (total > length) break;
  }
  return Buffer.concat(chunks);
}
