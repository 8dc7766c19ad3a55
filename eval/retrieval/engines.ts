import { Charset, Encoder, Index } from "flexsearch";
import English from "flexsearch/lang/en";
import { buildAsset } from "../../src/features/policies/documents/build.ts";
import { GroupIndex } from "../../src/features/policies/search/group-index.ts";
import type { SetPassage } from "./set.ts";

export interface Found {
  /** Places in the hotel's list of passages, best first. */
  readonly places: readonly number[];
  /** The baselines have no opinion. */
  readonly confident?: boolean;
}

/** Indexes one hotel's passages, and returns its search. */
export type Engine = (passages: readonly SetPassage[]) => (question: string) => Found;

const HOTEL = "hotel";
/** BM25's usual k1 and b. */
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.75;

/** Each passage is a Markdown file, and the asset goes through JSON as it does on its way to the Worker. */
export const ours: Engine = (passages) => {
  const files = passages.map(({ title, body }, place) => ({
    propertyId: HOTEL,
    name: `${place}.md`,
    source: `---\naudience: guest\n---\n${title ? `# ${title.replace(/\s+/g, " ")}\n\n` : ""}${body}`,
  }));
  const index = new GroupIndex(JSON.parse(JSON.stringify(buildAsset("set", files))));
  const placeOf = new Map(files.map(({ name }, place) => [`${HOTEL}/${name}`, place]));
  const propertyName = passages[0]?.property_name ?? passages[0]?.property ?? "";
  const query = { propertyId: HOTEL, propertyName, audience: "guest", today: "2026-01-01" } as const;
  return (question) => {
    const answer = index.search({ ...query, question });
    const places = answer.passages.flatMap(({ sourceFile }) => placeOf.get(sourceFile) ?? []);
    return { places: [...new Set(places)], confident: answer.confident };
  };
};

export const plainBm25: Engine = (passages) => {
  const documents = passages.map((passage) => wordsOf(textOf(passage)));
  const usualLength = documents.flat().length / documents.length;
  const points = (word: string, words: readonly string[]): number => {
    const count = words.filter((other) => other === word).length;
    if (count === 0) return 0;
    const holding = documents.filter((document) => document.includes(word)).length;
    const rarity = Math.log(1 + (documents.length - holding + 0.5) / (holding + 0.5));
    const length = 1 - LENGTH_EFFECT + (LENGTH_EFFECT * words.length) / usualLength;
    return (rarity * count) / (count + SATURATION * length);
  };
  return (question) => {
    const asked = wordsOf(question);
    const scored = documents.map((words, place) => ({
      place,
      score: asked.reduce((sum, word) => sum + points(word, words), 0),
    }));
    const ranked = scored
      .filter(({ score }) => score > 0)
      .sort((first, second) => second.score - first.score);
    return { places: ranked.map(({ place }) => place) };
  };
};

/** With its English stop words and stems, prefix matching, and results that match only some words. */
export const flexSearch: Engine = (passages) => {
  const index = new Index({ tokenize: "forward", encoder: new Encoder(Charset.Default).assign(English) });
  for (const [place, passage] of passages.entries()) index.add(place, textOf(passage));
  return (question) => ({ places: index.search(question, { suggest: true }).map(Number) });
};

function textOf({ title, body }: SetPassage): string {
  return `${title ?? ""} ${body}`;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
