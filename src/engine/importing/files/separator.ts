/** In the order that settles a tie: a comma is the likeliest to be part of the text. */
const NAMES: Readonly<Record<string, string>> = { "\t": "tab", ";": "semicolon", "|": "pipe", ",": "comma" };

const DECLARATION = /^"?sep=([^"\r\n])"?[,;\t]*(?:\r\n|\n|\r)/i;
const QUOTED_CELL = /(?<=^|[,;\t|\r\n])"[^"]*(?:""[^"]*)*(?:"|$)/g;

/** Past this many in a line, more separators are no more evidence, so a note full of commas cannot win. */
const CONVINCING_SEPARATORS = 3;

export interface Separator {
  readonly mark: string;
  readonly name: string;
  /** The length of Excel's `sep=` line, which a spreadsheet does not show as a row. */
  readonly declarationLength: number;
}

/** The mark that cuts the most lines into the same number of cells. */
export function separatorOf(sample: string): Separator {
  const [declaration = "", declared] = DECLARATION.exec(sample) ?? [];
  const mark = declared ?? likeliestMark(sample.replace(QUOTED_CELL, "").split(/[\r\n]+/));
  return { mark, name: NAMES[mark] ?? `"${mark}"`, declarationLength: declaration.length };
}

function likeliestMark(lines: readonly string[]): string {
  let best = { mark: ",", evidence: 0 };
  for (const mark of Object.keys(NAMES)) {
    const evidence = evidenceFor(mark, lines);
    if (evidence > best.evidence) best = { mark, evidence };
  }
  return best.mark;
}

function evidenceFor(mark: string, lines: readonly string[]): number {
  const byCount = new Map<number, number>();
  for (const line of lines) {
    const count = line.split(mark).length - 1;
    byCount.set(count, (byCount.get(count) ?? 0) + Math.min(count, CONVINCING_SEPARATORS));
  }
  return Math.max(...byCount.values());
}
