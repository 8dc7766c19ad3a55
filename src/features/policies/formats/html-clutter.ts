// What a web page has around its text.
import type { HtmlElement } from "@mixmark-io/domino";

const NEVER_TEXT =
  "script, style, noscript, template, svg, canvas, iframe, object, video, audio, img, select, input, textarea";
const STRUCK_OUT = "s, del, strike, [style*=line-through]";
const AROUND_TEXT =
  "nav, footer, dialog, [role=navigation], [role=contentinfo], [role=banner], [role=search], [role=dialog], [role=alertdialog], [role=menu]";
const CLUTTER_NAME =
  /cookie|consent|onetrust|didomi|usercentrics|cmplz|newsletter|breadcrumb|navbar|skip-?(?:link|to)|sr-only|screen-reader|visually-?hidden|material-(?:icons|symbols)|(?:^|\s|site-|page-|main-)footer/i;
const MENU_NAME = /menu|\bnav/i;
const CONTENT = "main, [role=main], article";

/** What is clicked to open an answer. */
export const QUESTION =
  "summary, dt, button[aria-expanded], button[aria-controls], [data-toggle=collapse], [data-bs-toggle=collapse], button.accordion, [class*=accordion-title], [class*=accordion__title], [class*=accordion-header], [class*=accordion-button], [class*=toggle-title], [class*=faq-question], [class*=faq__question], .elementor-tab-title";

/** The element that holds the page's own text. Hidden text stays, since a closed answer is hidden too. */
export function contentOf(body: HtmlElement): HtmlElement {
  for (const element of all(body, `${NEVER_TEXT}, ${STRUCK_OUT}`)) element.remove();
  const main = body.querySelector("main, [role=main]");
  const root = main && sizeOf(main) > 0 ? main : body;
  const size = sizeOf(root);
  for (const element of all(root, "*")) {
    // A wrapper around the whole text may be named after the banner that it shows.
    if (isMenu(element) || (isClutter(element) && !holdsText(element, size))) element.remove();
  }
  return root;
}

function holdsText(element: HtmlElement, pageSize: number): boolean {
  return (
    Boolean(element.querySelector(`${CONTENT}, h1`)) ||
    (!element.matches("nav, footer") && sizeOf(element) > pageSize * 0.7)
  );
}

function isClutter(element: HtmlElement): boolean {
  if (element.matches(AROUND_TEXT)) return true;
  if (element.nodeName === "HEADER") return element.parentElement?.nodeName === "BODY";
  if (element.nodeName === "BUTTON")
    return (
      !element.closest(`${QUESTION}, h1, h2, h3, h4, h5, h6`) &&
      !element.querySelector("h2, h3, h4, h5, h6") &&
      !element.textContent.includes("?")
    );
  // A clause on cookies has such a name too, but no buttons and no place outside the text.
  const isClause = /^(?:H\d|P|SECTION)$/.test(element.nodeName) && !element.querySelector("button");
  return !isClause && CLUTTER_NAME.test(namesOf(element));
}

function namesOf(element: HtmlElement): string {
  return `${element.getAttribute("id") ?? ""} ${element.getAttribute("class") ?? ""}`;
}

/** A list of nothing but links to pages: a menu, or a table of contents. */
function isMenu(element: HtmlElement): boolean {
  const fewest = MENU_NAME.test(namesOf(element)) ? 1 : 3;
  if (!/^(?:UL|OL|ASIDE|DIV|P)$/.test(element.nodeName) || element.children.length < fewest) return false;
  const links = all(element, "a[href]").filter(
    (link) => !/^(?:tel|mailto):/.test(link.getAttribute("href") ?? "") && !link.closest(QUESTION),
  );
  const linked = links.reduce((sum, link) => sum + sizeOf(link), 0);
  return links.length >= fewest && linked > sizeOf(element) * 0.9;
}

function all(root: HtmlElement, selector: string): HtmlElement[] {
  return Array.from(root.querySelectorAll(selector));
}

function sizeOf(element: HtmlElement): number {
  return element.textContent.replace(/[^\p{L}\d]+/gu, "").length;
}
