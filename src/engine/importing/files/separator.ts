import { parse, type ScoringFunction } from "csv-parse";

const NAMES: Readonly<Record<string, string>> = { "\t": "tab", ";": "semicolon", "|": "pipe", ",": "comma" };

const DECLARATION = /^"?sep=([^"\r\n])"?[,;\t]*(?:\r\n|\n|\r)/i;
/** Quoted cells and all other text. The library's discovery fails on accents and on stray quotes. */
const ALL_BUT_MARKS = /(?<=^|[,;\t|\r\n])"[^"]*(?:""[^"]*)*(?:"|$)|[^,;\t|\r\n]+/g;

/**
 * The library's own score is a total, which decimal commas win. This one counts the lines that agree, and at most
 * three marks in each. A comma loses a tie, as the likeliest to be part of the text.
 */
const score: ScoringFunction = ({ lines, char_code }) => {
  const agreeing = Map.groupBy(lines.filter(Boolean), (count) => count);
  const evidence = [...agreeing].map(([count, same]) => same.length * Math.min(count, 3));
  return Math.max(...evidence) - char_code / 1000 - Number(char_code === ",".charCodeAt(0)) / 2;
};

export interface Separator {
  readonly mark: string;
  readonly name: string;
  /** The length of Excel's `sep=` line, which a spreadsheet does not show as a row. */
  readonly declarationLength: number;
}

export async function separatorOf(sample: string): Promise<Separator> {
  const parser = parse({ delimiter_auto: { score }, relax_column_count: true });
  // A file of one column has no mark, and counts as comma-separated.
  const marks = sample.replace(ALL_BUT_MARKS, "").match(/.+/g) ?? [","];
  await parser.end(marks.join("\n")).toArray();
  const [declaration = "", mark = String(parser.options.delimiter)] = DECLARATION.exec(sample) ?? [];
  return { mark, name: NAMES[mark] ?? `"${mark}"`, declarationLength: declaration.length };
}
