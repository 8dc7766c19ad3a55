// Any file comes down to sheets of text. Its type is read from its bytes, never from its name.
import { invalid } from "../../../kernel/refusal.ts";
import { type Bytes, type FileLimits, type OpenedFile, tooLarge } from "./file.ts";
import { openText } from "./text.ts";

const HEAD_BYTES = 4096;
const PIECE_BYTES = 64 * 1024;

/** `encoding` is for text that is not UTF-8, marked UTF-16 or Windows-1252. */
export async function openFile(bytes: Bytes, limits: FileLimits, encoding?: string): Promise<OpenedFile> {
  const type = await typeOf((await readPast(bytes, HEAD_BYTES)).subarray(0, HEAD_BYTES));
  if (type === "text") return openText(bytes, limits, encoding);

  const whole = await readPast(bytes, limits.workbookBytes);
  if (whole.length > limits.workbookBytes) throw tooLarge("workbook", limits.workbookBytes, limits);
  // The library is large, and most imports never need it.
  const { openWorkbook } = await import("./workbook.ts");
  return openWorkbook(whole, type, limits);
}

async function typeOf(head: Buffer): Promise<"text" | "xlsx" | "xls"> {
  const { fileTypeFromBuffer } = await import("file-type");
  const { ext = "", mime = "" } = (await fileTypeFromBuffer(head)) ?? {};
  if (ext === "cfb") return "xls";
  if (ext === "zip" || ext.startsWith("xl")) return "xlsx";
  // Some signatures are only letters: a header that starts with GIFT is no GIF.
  const isOther = ext === "pdf" || ext === "rtf" || (ext !== "" && ext !== "xml" && head.includes(0));
  if (!isOther) return "text";
  const what = mime.startsWith("image/") ? "an image" : `a ${ext.toUpperCase()} file (${mime})`;
  throw invalid`The file is ${what}. Import a CSV, tab-separated, xlsx or xls file.`;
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
