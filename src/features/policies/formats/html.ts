import { createDocument, type HtmlElement } from "@mixmark-io/domino";
import Turndown from "turndown";
import { invalid } from "../../../kernel/refusal.ts";
import { contentOf, QUESTION } from "./html-clutter.ts";
import { tableToMarkdown } from "./html-table.ts";
import { asText, withoutEmphasis } from "./lines.ts";

/** Each element takes far more memory than its tag, and the library's time grows faster than their number. */
const MAX_ELEMENTS = 20_000;
const HEADINGS = "h1, h2, h3, h4, h5, h6";
const BOLD_STYLE = /font-weight:\s*(?:bold|[6-9]00)/i;

/** A web page's own text, without its menus, banners and footer. */
export function pageToMarkdown(name: string, html: string): string {
  return toMarkdown(contentOf(parse(name, html)));
}

/** All of the HTML that a Word file was turned into. */
export function htmlToMarkdown(name: string, html: string): string {
  return toMarkdown(parse(name, html));
}

function parse(name: string, html: string): HtmlElement {
  if ((html.match(/<[a-z]/gi)?.length ?? 0) > MAX_ELEMENTS) {
    throw invalid`${name} has too many parts to be read as one policy. Split it.`;
  }
  return createDocument(html, true).body;
}

function toMarkdown(root: HtmlElement): string {
  const cells = new Map<HtmlElement, string>();
  let depth = 1;
  const turndown = new Turndown({ bulletListMarker: "-", br: "" });
  // Passages are quoted, not rendered, so the usual backslashes would reach the guest.
  turndown.escape = asText;
  return turndown
    .addRule("plain", { filter: ["a", "em", "i", "code", "img"], replacement: (content) => content })
    .addRule("block", { filter: ["blockquote", "pre", "hr"], replacement: block })
    .addRule("bold", {
      filter: (element) =>
        /^(?:B|STRONG)$/.test(element.nodeName) ||
        (/^(?:SPAN|P)$/.test(element.nodeName) && BOLD_STYLE.test(element.getAttribute("style") ?? "")),
      replacement: (content, { nodeName }) => (nodeName === "P" ? block(bold(content)) : bold(content)),
    })
    .addRule("raised", { filter: "sup", replacement: raised })
    .addRule("item", { filter: "li", replacement: listItem })
    .addRule("question", {
      filter: (element) =>
        element.matches(QUESTION) &&
        !element.querySelector(`${HEADINGS}, ${QUESTION}`) &&
        !element.closest(HEADINGS),
      replacement: (content) => heading(depth + 1, content),
    })
    .addRule("heading", {
      filter: HEADINGS.split(", "),
      replacement: (content, { nodeName }) => {
        depth = Number(nodeName[1]);
        return heading(depth, content);
      },
    })
    .addRule("cell", {
      filter: ["td", "th", "caption"],
      replacement: (content, cell) => {
        cells.set(cell, content);
        return "";
      },
    })
    .addRule("table", { filter: "table", replacement: (_, table) => block(tableToMarkdown(table, cells)) })
    .turndown(root)
    .replaceAll("****", "")
    .replace(/^[ ]+$/gm, "");
}

function block(content: string): string {
  return `\n\n${content.trim()}\n\n`;
}

/** Cents or a footnote's number would otherwise turn 90 into 9050. */
function raised(content: string): string {
  return content.replace(/(?<!\[\d{0,3})\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
}

function bold(content: string): string {
  return content.replace(/^.*\S.*$/gm, (line) =>
    line.startsWith("#") ? line : `**${line.replaceAll("**", "").trim()}**`,
  );
}

/** A whole paragraph in a heading's type stays a paragraph. */
function heading(depth: number, content: string): string {
  const text = withoutEmphasis(content).replace(/^[+›»▸▶▼] | ?[+›▸▶▼]$/g, "");
  const isParagraph = text.length > (text.endsWith(".") ? 100 : 200) || !/[\p{L}\d]/u.test(text);
  return block(isParagraph ? text : `${"#".repeat(Math.min(depth, 6))} ${text}`);
}

/** An item that holds a heading or a table is a section, and an indent would hide it. */
function listItem(content: string, item: HtmlElement): string {
  if (/^(?:#+|\|) /m.test(content)) return block(content);
  const list = item.parentElement;
  const first = Number(list?.getAttribute("start")) || 1;
  const mark =
    list?.nodeName === "OL" ? `${first + Array.prototype.indexOf.call(list.children, item)}. ` : "- ";
  return `${mark}${content.trim().replace(/\n(?=.)/g, `\n${" ".repeat(mark.length)}`)}\n`;
}
