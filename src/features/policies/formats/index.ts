import { MAX_POLICY_FILE_BYTES } from "../../../kernel/limits.ts";
import { invalid, Refusal } from "../../../kernel/refusal.ts";
import { frontMatterOf } from "../documents/front-matter.ts";
import { withoutContents } from "./contents.ts";
import { withHeadings, withoutEmptyHeadings } from "./headings.ts";
import { textToMarkdown } from "./plain-text.ts";
import { decodeText } from "./text.ts";

const MEGABYTE = 1024 * 1024;
/** Pictures and fonts make a file far larger than its text. */
export const MAX_DOCUMENT_BYTES = 10 * MEGABYTE;

type Reader = (name: string, bytes: Uint8Array) => Promise<string>;

// The libraries are large, so each is loaded when its first file comes.
const readWord: Reader = async (name, bytes) =>
  structured(name, await (await import("./word.ts")).wordToMarkdown(name, bytes));
const readPdf: Reader = async (name, bytes) => {
  const { markdown, emptyPages } = await (await import("./pdf.ts")).readPdf(name, bytes);
  const omission = `\n<!-- Pages with no text, which may be scans, are left out: ${emptyPages.join(", ")}. -->\n`;
  return structured(name, markdown) + (emptyPages.length > 0 ? omission : "");
};
const readHtml: Reader = async (name, bytes) =>
  structured(name, (await import("./html.ts")).pageToMarkdown(name, await decodeText(name, bytes)));

// A no-break space, as a Mac types it after `#`, would hide the heading.
const readMarkdown: Reader = async (name, bytes) =>
  withinLimit(name, await decodeText(name, bytes))
    .normalize()
    .replace(/^(#{1,6})\u00A0/gm, "$1 ");

const readText: Reader = async (name, bytes) => {
  const text = (await readMarkdown(name, bytes)).replace(/\r\n?/g, "\n");
  const frontMatter = frontMatterOf(text);
  const body = text.slice(frontMatter.length);
  if (body.trim() === "") return text;
  return `${frontMatter}${frontMatter && "\n\n"}${structured(name, textToMarkdown(body))}`;
};

const READERS = new Map<string, Reader>([
  [".docx", readWord],
  [".pdf", readPdf],
  [".html", readHtml],
  [".htm", readHtml],
  [".md", readMarkdown],
  [".markdown", readMarkdown],
  [".txt", readText],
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
  return withinLimit(name, markdown);
}

/** What `toMarkdown` could not read of a file, as a sentence. It is in no passage. */
export function omissionIn(markdown: string): string | null {
  return /^<!-- (Pages with no text.*) -->$/m.exec(markdown)?.[1] ?? null;
}

function structured(name: string, converted: string): string {
  if (!/[\p{L}\d]/u.test(converted)) {
    throw invalid`${name} has no text. If its words are in pictures or come from a script, copy them into a Word or text file.`;
  }
  const markdown = withoutEmptyHeadings(withoutContents(withinLimit(name, converted).normalize()));
  return `${withHeadings(markdown)
    .replace(/\n{3,}/g, "\n\n")
    .trim()}\n`;
}

function withinLimit(name: string, markdown: string): string {
  if (Buffer.byteLength(markdown) > MAX_POLICY_FILE_BYTES) {
    throw invalid`${name} is over the limit of ${MAX_POLICY_FILE_BYTES / MEGABYTE} MB of text for a policy file. Split it.`;
  }
  return markdown;
}

function readerOf(name: string): Reader {
  const reader = READERS.get(extensionOf(name));
  if (reader) return reader;
  if (extensionOf(name) === ".doc")
    throw invalid`${name} is in Word's old format. Open it and save it as .docx.`;
  throw invalid`${name} is not in a format that can be read. Save it as Word (.docx), PDF, HTML, Markdown (.md) or text (.txt).`;
}

export function isDocument(name: string): boolean {
  return READERS.has(extensionOf(name));
}

function extensionOf(name: string): string {
  return name.slice(name.lastIndexOf(".")).toLowerCase();
}
