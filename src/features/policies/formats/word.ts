import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import mammoth from "mammoth";
import { invalid } from "../../../kernel/refusal.ts";
import { htmlToMarkdown } from "./html.ts";
import { withoutHiddenText } from "./word-hidden.ts";
import { withNumbers } from "./word-numbers.ts";

/** The library needs many times this much memory, and a Worker has 128 MB. */
const MAX_XML_MEGABYTES = 6;
const MAX_PARTS = 1000;
/** How the old format begins, and a file with a password too. */
const COMPOUND_FILE = "d0cf11e0";
const TEXT_PARTS = ["document", "footnotes", "endnotes"];
const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name^='toc '] => !",
  "p[style-name='TOC Heading'] => !",
  "u => strong",
  "strike => !",
];

/** The part of mammoth's document tree that is read here. */
interface Node {
  readonly type: string;
  readonly children?: readonly Node[];
  readonly value?: string;
  readonly fontSize?: number | null;
  readonly numbering?: { readonly isOrdered: boolean } | null;
}

export async function wordToMarkdown(name: string, bytes: Uint8Array): Promise<string> {
  if (Buffer.from(bytes.subarray(0, 4)).toString("hex") === COMPOUND_FILE) {
    throw invalid`${name} has a password, or is in Word's old format. Save it as .docx with no password.`;
  }
  const parts = unpack(name, bytes);
  const xml = (part: string): string => strFromU8(parts[`word/${part}.xml`] ?? new Uint8Array());
  for (const part of TEXT_PARTS.filter((part) => parts[`word/${part}.xml`])) {
    const numbered = withNumbers(xml(part), xml("numbering"), xml("styles"));
    parts[`word/${part}.xml`] = strToU8(withoutHiddenText(numbered, xml("styles")));
  }
  const copy = zipSync(parts, { level: 0 });
  // The library's build for Node reads the first, and its build for Workers the second.
  const input = { buffer: Buffer.from(copy.buffer), arrayBuffer: copy.buffer };
  const { value } = await mammoth.convertToHtml(input, {
    styleMap: STYLES,
    includeEmbeddedStyleMap: false,
    convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    transformDocument: simplified,
  });
  return htmlToMarkdown(name, value);
}

/** The library unpacks without a bound. fflate cuts a part off at the size that it declares. */
function unpack(name: string, zip: Uint8Array): Record<string, Uint8Array> {
  let parts = 0;
  let bytes = 0;
  return unzipSync(zip, {
    filter(part) {
      if (!/\.(?:xml|rels)$/i.test(part.name)) return false;
      parts += 1;
      bytes += Math.max(part.size, part.originalSize);
      if (parts > MAX_PARTS || bytes > MAX_XML_MEGABYTES * 1024 * 1024) {
        throw invalid`${name} unpacks to more than the limit of ${MAX_XML_MEGABYTES} MB, without its pictures. Split it.`;
      }
      return true;
    },
  });
}

/** Numbers are already in the text, and large type is read as bold. */
function simplified(document: Node): Node {
  const sizes = Map.groupBy(runsOf(document), (run) => run.fontSize ?? null);
  const weights = [...sizes].map(([size, runs]) => ({ size, weight: runs.map(textOf).join("").length }));
  const usualSize = weights.toSorted((a, b) => b.weight - a.weight)[0]?.size ?? 11;
  const simplify = (node: Node): Node => ({
    ...node,
    ...(node.children && { children: node.children.map(simplify) }),
    ...(node.numbering?.isOrdered && { numbering: null }),
    ...((node.fontSize ?? 0) > usualSize + 1 && { isBold: true }),
  });
  return simplify(document);
}

function runsOf(node: Node): Node[] {
  return node.type === "run" ? [node] : (node.children ?? []).flatMap(runsOf);
}

function textOf(run: Node): string {
  return (run.children ?? []).map(({ value }) => value ?? "").join("");
}
