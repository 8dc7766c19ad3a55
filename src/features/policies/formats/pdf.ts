import { constants, inflateSync } from "node:zlib";
import { getDocumentProxy } from "unpdf";
import { MAX_POLICY_FILE_BYTES } from "../../../kernel/limits.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { linesToMarkdown } from "./pdf-blocks.ts";
import { linesOf, type Page, type Piece } from "./pdf-lines.ts";

const MAX_PAGES = 300;
const MAX_UNPACKED_MEGABYTES = 40;
/** A scan may carry a stamp or a page number as text. */
const MIN_LETTERS_A_PAGE = 15;

export interface PdfText {
  readonly markdown: string;
  /** Counted from 1. */
  readonly emptyPages: readonly number[];
}

export async function readPdf(name: string, bytes: Uint8Array): Promise<PdfText> {
  requireBoundedStreams(name, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const pages = await readPages(name, bytes);
  const markdown = linesToMarkdown(linesOf(pages));
  if (lettersIn(markdown) < MIN_LETTERS_A_PAGE * pages.length) {
    throw invalid`${name} has no text, and is probably a scan. Use the original document, or run text recognition (OCR) on it first.`;
  }
  const emptyPages = pages.flatMap(({ pieces }, at) =>
    lettersIn(pieces.map(({ text }) => text).join("")) < MIN_LETTERS_A_PAGE ? [at + 1] : [],
  );
  if (emptyPages.length > pages.length / 2) {
    throw invalid`${name} has no text on ${emptyPages.length} of its ${pages.length} pages, which are probably scans. Use the original document, or run text recognition (OCR) on it first.`;
  }
  return { markdown, emptyPages };
}

function lettersIn(text: string): number {
  return text.replace(/\P{L}+/gu, "").length;
}

/** The library unpacks without a bound, so the streams are measured first. It never opens the pictures. */
function requireBoundedStreams(name: string, file: Buffer): void {
  let room = MAX_UNPACKED_MEGABYTES * 1024 * 1024;
  for (let at = file.indexOf("stream"); at !== -1; at = file.indexOf("stream", at + 1)) {
    const start = file.indexOf("\n", at) + 1;
    const isOpening =
      start > at && start <= at + "stream\r\n".length && file.toString("latin1", at - 3, at) !== "end";
    const settings = isOpening
      ? file
          .toString("latin1", Math.max(0, at - 500), at)
          .split(" obj")
          .at(-1)
      : "";
    if (!isOpening || /\/Subtype\s*\/Image/.test(settings ?? "")) continue;
    try {
      room -= inflateSync(file.subarray(start), {
        maxOutputLength: room + 1,
        finishFlush: constants.Z_SYNC_FLUSH,
      }).length;
    } catch (error) {
      // Any other error means a stream that is not packed in this way.
      if (error instanceof RangeError) room = -1;
    }
    if (room < 0) {
      throw invalid`${name} unpacks to more than the limit of ${MAX_UNPACKED_MEGABYTES} MB, without its pictures. Split it.`;
    }
  }
}

async function readPages(name: string, bytes: Uint8Array): Promise<Page[]> {
  // The library takes its bytes away from the caller, so it gets a copy.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((error: unknown) => {
    const isLocked = error instanceof Error && error.name === "PasswordException";
    throw isLocked ? invalid`${name} is protected by a password. Save a copy without one.` : error;
  });
  try {
    if (pdf.numPages > MAX_PAGES) throw invalid`${name} is over the limit of ${MAX_PAGES} pages. Split it.`;
    const pages: Page[] = [];
    let characters = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const view = page.getViewport({ scale: 1 });
      const pieces: Piece[] = [];
      for (const item of (await page.getTextContent()).items) {
        if (!("str" in item) || item.str === "") continue;
        const [, , skew, height, x, y] = item.transform;
        const [left, top] = view.convertToViewportPoint(x, y);
        const size = Math.round(Math.hypot(skew, height) * 2) / 2;
        pieces.push({ text: item.str, font: item.fontName, size, left, right: left + item.width, top });
        characters += item.str.length;
      }
      if (characters > MAX_POLICY_FILE_BYTES)
        throw invalid`${name} is over the limit of 2 MB of text for a policy file. Split it.`;
      pages.push({ height: view.height, pieces });
      page.cleanup();
    }
    return pages;
  } finally {
    await pdf.loadingTask.destroy();
  }
}
