import { labelOf } from "./labels.ts";

const PAGE_NUMBER =
  /^[-– ]*(?:(?:page|seite|p[aá]gina|p[aá]g\.|p\.) ?)?\d{1,3}(?: ?(?:\/|of|von|sur|de|di) ?\d{1,3})?[-– ]*$/i;

export function isPageNumber(text: string): boolean {
  return PAGE_NUMBER.test(text);
}

/** Drops page numbers, and the headers and footers that come again on half of the pages. */
export function withoutRunningLines<Line extends { readonly text: string }>(
  pages: readonly (readonly Line[])[],
  marginOf: (page: readonly Line[]) => readonly Line[],
): Line[][] {
  const margins = pages.map((page) => new Set(marginOf(page)));
  const counts = new Map<string, number>();
  for (const margin of margins) {
    for (const key of new Set([...margin].map(keyOf))) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const isRunning = (line: Line): boolean =>
    isPageNumber(line.text) || (counts.get(keyOf(line)) ?? 0) >= Math.max(2, Math.floor(pages.length / 2));
  return pages.map((page, at) => page.filter((line) => !(margins[at]?.has(line) && isRunning(line))));
}

/** The page's number differs from page to page. So does a clause's, but there it counts. */
function keyOf({ text }: { readonly text: string }): string {
  return labelOf(text)?.isNamed ? text : text.replace(/\d+/g, "#");
}
