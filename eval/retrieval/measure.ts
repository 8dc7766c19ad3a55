import { table } from "../../src/cli/output.ts";
import { askDocuments, MEASURES } from "./documents.ts";
import { type Engine, type Found, flexSearch, ours, plainBm25 } from "./engines.ts";
import { MalformedSet, type RetrievalSet, readSet } from "./set.ts";

const ENGINES = { "hotel-tools": ours, "plain BM25": plainBm25, FlexSearch: flexSearch };

type Ask = (row: { property: string; question: string }) => Found & { readonly ids: readonly string[] };

/** Prints the rates for the set in a folder, and returns the exit code. */
export function reportRetrieval(folder: string): Promise<number> {
  return print(async () => measureRetrieval(readSet(folder)));
}

/** As `reportRetrieval`, for a folder of whole documents. */
export function reportDocuments(folder: string): Promise<number> {
  return print(async () => {
    const outcomes = await askDocuments(folder);
    const rows = Object.values(MEASURES).map(({ name, counts, holds }) => ({
      measure: name,
      share: rate(outcomes.filter(counts).map(holds)),
    }));
    return table(rows, "");
  });
}

async function print(measure: () => Promise<string>): Promise<number> {
  try {
    console.log(await measure());
    return 0;
  } catch (error) {
    if (!(error instanceof MalformedSet)) throw error;
    console.error(error.message);
    return 2;
  }
}

export function measureRetrieval(set: RetrievalSet): string {
  const rows = Object.entries(ENGINES).flatMap(([search, engine]) =>
    [true, false].map((headings) => {
      const ask = open(engine, set, headings);
      const ranks = set.questions.map((row) => ask(row).ids.findIndex((id) => row.answer_ids.includes(id)));
      const within = (top: number): string => rate(ranks.map((rank) => rank >= 0 && rank < top));
      return { search, headings, first: within(1), "top five": within(5) };
    }),
  );
  const ask = open(ours, set, true);
  return [
    `Hotels: ${set.passages.size}. Questions: ${set.questions.length}.\n`,
    table(rows, ""),
    `\nConfident on the questions: ${rate(set.questions.map((row) => ask(row).confident === true))}`,
    `Not confident off topic: ${rate(set.offTopic.map((row) => ask(row).confident === false))}`,
  ].join("\n");
}

function open(engine: Engine, set: RetrievalSet, withHeadings: boolean): Ask {
  const searches = new Map<string, ReturnType<Engine>>();
  for (const [property, passages] of set.passages) {
    searches.set(
      property,
      engine(withHeadings ? passages : passages.map((row) => ({ ...row, title: null }))),
    );
  }
  return ({ property, question }) => {
    const found = searches.get(property)?.(question) ?? { places: [] };
    return { ...found, ids: found.places.flatMap((place) => set.passages.get(property)?.[place]?.id ?? []) };
  };
}

function rate(outcomes: readonly boolean[]): string {
  if (outcomes.length === 0) return "no cases";
  const passed = outcomes.filter(Boolean).length;
  return `${((100 * passed) / outcomes.length).toFixed(1)}% (${passed}/${outcomes.length})`;
}
