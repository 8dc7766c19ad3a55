import { invalid, type Refusal } from "../../../kernel/refusal.ts";
import { type Bytes, TYPED_NUMBER } from "./file.ts";

const NON_ASCII = /[^\0-\x7f]/g;
const REPLACEMENT = "\uFFFD";
const CTRL_Z = "\x1a";
const MAX_PADDING_HELD = 1024;

/**
 * How other old encodings look when read as Windows-1252: bytes it leaves undefined, Mac Roman's accents as capitals
 * and signs within a word, Polish letters as signs within a word, and whole words of Cyrillic or Greek as accents.
 */
const MISREAD = /[\x81\x8d\x8f\x90\x9d]|[a-z][ŽŸŠŒ‡ˆ‰ƒ]|[A-Za-z][ŽŸ‡ˆ‰ƒ³¹][a-z]|[À-ÿ]{5}/;

/** A byte order mark outranks the encoding that was asked for. The whole file has a say in the rest. */
export async function encodingOf(bytes: Bytes, head: Buffer, asked?: string): Promise<string> {
  const known = markedEncoding(head) ?? (asked === undefined ? unmarkedUtf16(head) : supported(asked));
  if (known !== undefined) return known;
  const { valid, broken } = await countUtf8(bytes);
  // Mostly UTF-8 is damaged UTF-8, which decoding refuses. As Windows-1252 it would garble every accent.
  return broken === 0 || valid > broken ? "UTF-8" : "Windows-1252";
}

/** Guards a guess of Windows-1252, in which any bytes at all make some text. */
export function looksMisread(text: string): boolean {
  return MISREAD.test(text);
}

export function unclearEncoding(): Refusal {
  return invalid`The file's encoding is unclear. Save it as "CSV UTF-8", or name it with --encoding, such as macintosh, windows-1250, windows-1251 or windows-1252.`;
}

export function notText(): Refusal {
  return invalid`The file is neither text nor a workbook. Import a CSV, tab-separated, xlsx or xls file.`;
}

/** The text, without the Ctrl-Z or NULs that old programs end a file with. */
export async function* decode(bytes: Bytes, encoding: string): AsyncIterable<string> {
  const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: false });
  const textOf = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined }).replaceAll(TYPED_NUMBER, "");
    } catch {
      throw invalid`The file is not valid ${encoding} text. Save it as "CSV UTF-8", or name its encoding with --encoding.`;
    }
  };
  let padding = "";
  for await (const chunk of bytes()) {
    const text = padding + textOf(chunk);
    const end = startOfPadding(text);
    padding = text.slice(end, end + MAX_PADDING_HELD);
    if (end > 0) yield text.slice(0, end);
  }
  // Refuses a file that ends within a character.
  textOf();
}

function startOfPadding(text: string): number {
  let end = text.length;
  while (text[end - 1] === "\0" || text[end - 1] === CTRL_Z) end -= 1;
  return end;
}

function markedEncoding(head: Buffer): string | undefined {
  const mark = head.toString("hex", 0, 3);
  if (mark === "efbbbf") return "UTF-8";
  if (mark.startsWith("fffe")) return "UTF-16LE";
  return mark.startsWith("feff") ? "UTF-16BE" : undefined;
}

/** In UTF-16 every separator, digit and Latin letter has a zero byte, always on the same side. */
function unmarkedUtf16(head: Buffer): string | undefined {
  let lean = 0;
  let characters = 0;
  for (let at = 0; at + 1 < head.length; at += 2) {
    lean += Number(head[at + 1] === 0) - Number(head[at] === 0);
    if (head.readUInt16LE(at) !== 0) characters += 1;
  }
  if (Math.abs(lean) <= characters / 4) return undefined;
  return lean > 0 ? "UTF-16LE" : "UTF-16BE";
}

function supported(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw invalid`The encoding ${label} is not known. Try utf-8, windows-1252, windows-1250 or macintosh.`;
  }
}

/** Characters beyond ASCII that are well formed as UTF-8, and those that are not. */
async function countUtf8(bytes: Bytes): Promise<{ valid: number; broken: number }> {
  const decoder = new TextDecoder();
  const strict = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });
  const counts = { valid: 0, broken: 0 };
  try {
    for await (const chunk of bytes()) strict.decode(chunk, { stream: true });
    strict.decode();
    return counts;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  const count = (text: string): void => {
    for (const [character] of text.matchAll(NON_ASCII))
      counts[character === REPLACEMENT ? "broken" : "valid"] += 1;
  };
  for await (const chunk of bytes()) count(decoder.decode(chunk, { stream: true }));
  count(decoder.decode());
  return counts;
}
