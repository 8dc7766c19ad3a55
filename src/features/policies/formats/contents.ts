import { withoutEmphasis } from "./lines.ts";

const MIN_ENTRIES = 3;
const MAX_ENTRY_CHARACTERS = 250;
const CAPTION =
  /^(?:(?:tableof)?contents|inhalt(?:sverzeichnis|sübersicht)?|sommaire|tabledesmatières|[ií]ndice|sum[aá]rio|sommario|contenidos?)$/;

/**
 * Drops each table of contents, which would match every question and answer none.
 * It is a run of lines that each come again later, with text between them. A price list with dots is not.
 */
export function withoutContents(markdown: string): string {
  const lines = markdown.split("\n");
  const filled = [...lines.entries()].filter(([, line]) => /\p{L}/u.test(line));
  const keys = filled.map(([, line]) => keyOf(line));
  const lastAt = new Map(keys.map((key, at) => [key, at]));
  const targets = filled.map(([, line], at) => {
    const withoutPage = keyOf(line.replace(/\d{1,3}[\s|*]{0,5}$/, ""));
    const target = Math.max(lastAt.get(keys[at] ?? "") ?? -1, lastAt.get(withoutPage) ?? -1);
    return withoutPage !== "" && target > at ? target : -1;
  });

  const dropped = new Set<number>();
  for (let start = 0, end = 1; start < filled.length; start = end++) {
    const first = targets[start] ?? -1;
    if (first === -1) continue;
    let apart = 0;
    for (; end < first && (targets[end] ?? -1) > (targets[end - 1] ?? -1); end++) {
      if ((targets[end] ?? 0) - (targets[end - 1] ?? 0) > 1) apart += 1;
    }
    if (end - start < MIN_ENTRIES || apart < (end - start) * 0.6) continue;
    const from = CAPTION.test(keys[start - 1] ?? "") ? start - 1 : start;
    for (let at = filled[from]?.[0] ?? 0; at <= (filled[end - 1]?.[0] ?? -1); at++) dropped.add(at);
  }
  return lines.filter((_, at) => !dropped.has(at)).join("\n");
}

/** Empty for a sentence, which is never an entry. */
function keyOf(line: string): string {
  if (line.length > MAX_ENTRY_CHARACTERS || /\p{Ll}\.$/u.test(line)) return "";
  return withoutEmphasis(line)
    .replace(/\]\(#[^)]*\)/, "")
    .replace(/^[^\p{L}]+/u, "")
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, "");
}
