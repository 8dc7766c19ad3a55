import { MAX_POLICY_FILE_BYTES } from "../../../kernel/limits.ts";
import { invalid, Refusal } from "../../../kernel/refusal.ts";
import { decodeText } from "./text.ts";

const MEGABYTE = 1024 * 1024;
/** Pictures and fonts make a file far larger than its text. */
export const MAX_DOCUMENT_BYTES = 10 * MEGABYTE;

type Reader = (name: string, bytes: Uint8Array) => Promise<string>;

// The libraries are large, so each is loaded when its first file comes.
const readWord: Reader = async (name, bytes) => (await import("./word.ts")).wordToMarkdown(name, bytes);
const readPdf: Reader = async (name, bytes) => (await import("./pdf.ts")).pdfToMarkdown(name, bytes);
const readHtml: Reader = async (name, bytes) =>
  (await import("./html.ts")).pageToMarkdown(await decodeText(name, bytes));

const READERS = new Map<string, Reader>([
  [".docx", readWord],
  [".pdf", readPdf],
  [".html", readHtml],
  [".htm", readHtml],
  [".md", decodeText],
  [".markdown", decodeText],
  [".txt", decodeText],
]);

export const DOCUMENT_EXTENSIONS: readonly string[] = [...READERS.keys()];

/** Refuses a file by its name and size alone, before it is read. */
export function checkDocument(name: string, sizeBytes: number): void {
  readerOf(name);
  if (sizeBytes > MAX_DOCUMENT_BYTES) {
    throw invalid`${name} is over the limit of ${MAX_DOCUMENT_BYTES / MEGABYTE} MB for a policy file. Split it, or save it without its pictures.`;
  }
}

/** A Word, PDF, HTML, Markdown or text file as Markdown. Front matter stays as written. */
export async function toMarkdown(name: string, bytes: Uint8Array): Promise<string> {
  checkDocument(name, bytes.length);
  const markdown = await readerOf(name)(name, bytes).catch((error: unknown) => {
    if (error instanceof Refusal) throw error;
    throw invalid`${name} could not be read. It is damaged, or not the kind of file that its name says. Open it and save it again.`;
  });
  if (Buffer.byteLength(markdown) > MAX_POLICY_FILE_BYTES) {
    throw invalid`${name} is over the limit of ${MAX_POLICY_FILE_BYTES / MEGABYTE} MB of text for a policy file. Split it.`;
  }
  return markdown;
}

function readerOf(name: string): Reader {
  const reader = READERS.get(name.slice(name.lastIndexOf(".")).toLowerCase());
  if (reader) return reader;
  throw invalid`${name} is not in a format that can be read. Save it as Word (.docx), PDF, HTML, Markdown (.md) or text (.txt).`;
}
