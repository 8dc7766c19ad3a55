// What every type of file comes down to: rows of text under a header.

/** Gives every row from the top, blank ones too, as often as it is called. */
export type Sheet = () => AsyncIterable<readonly string[]> | Iterable<readonly string[]>;

// Apostrophes count too, so that text which already starts with one comes back as it was.
const FORMULA = /^'*[=+\-@]/;

export function escapeFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unescapeFormula(text: string): string {
  // Some programs write ="007" to keep the zeros.
  if (text.startsWith('="') && /^="[^"]*"$/.test(text)) return text.slice(2, -1);
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}

export function isBlank(row: readonly string[]): boolean {
  return row.every((cell) => cell.trim() === "");
}
