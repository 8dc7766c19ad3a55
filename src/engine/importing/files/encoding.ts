import { analyse } from "chardet";
import { invalid } from "../../../kernel/refusal.ts";
import { type Bytes, TYPED_NUMBER } from "./file.ts";

export const WESTERN = "Windows-1252";

const SAMPLE_BYTES = 16 * 1024;
const MARK_BYTES = 3;
const CTRL_Z = "\x1a";
const MAX_PADDING_HELD = 1024;

/** What damaged UTF-8, Mac Roman, Polish, Cyrillic and Greek turn into in Windows-1252, where any bytes make text. */
export const GARBLED =
  /ï»¿|[Â-Å][\xa0-\xbfŒ-™]|â€|[\x81\x8d\x8f\x90\x9d]|[a-z][ŽŸŠŒ‡ˆ‰ƒ]|[A-Za-z][ŽŸ‡ˆ‰ƒ³¹][a-z]|[À-ÿ]{5}/;

/**
 * Only the library's Unicode matches count: it ranks code pages by language, and so garbles short lists of names.
 * A byte order mark outranks the encoding that was asked for, and nothing else does.
 */
export async function encodingOf(bytes: Bytes, asked?: string): Promise<string> {
  const sample = (await sampleOf(bytes)).subarray(0, asked === undefined ? undefined : MARK_BYTES);
  const match = analyse(sample).find(({ name }) => /^UTF-(8|16)/.test(name));
  return asked === undefined || match?.confidence === 100 ? (match?.name ?? WESTERN) : supported(asked);
}

/** The library reads 3 MB a second, and the only accent may be in the last row, so plain ASCII is left out. */
async function sampleOf(bytes: Bytes): Promise<Buffer> {
  let sample = "";
  for await (const chunk of bytes()) {
    sample += Buffer.from(chunk)
      .toString("latin1")
      .replace(/[\0-\x7f]+/g, " ");
    if (sample.length > SAMPLE_BYTES) break;
  }
  return Buffer.from(`${sample} `, "latin1");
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

function supported(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw invalid`The encoding ${label} is not known. Try utf-8, windows-1252, windows-1250 or macintosh.`;
  }
}
