import { stemmer } from "stemmer";
import { RELATED_WORDS, SPELLINGS, STOP_WORDS } from "./vocabulary.ts";

const MAX_WORD_CHARACTERS = 40;

function wordsOf(text: string): string[] {
  const unaccented = text.normalize("NFKD").replace(/\p{M}/gu, "");
  return unaccented.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

const stopWords = new Set(wordsOf(STOP_WORDS));

const usualSpelling = new Map(
  SPELLINGS.flatMap((line) => {
    const [usual = "", ...others] = line.split(", ");
    return others.map((other) => [other, usual] as const);
  }),
);

/** The searchable terms of a text, in order. Documents and questions are read the same way. */
export function termsOf(text: string): string[] {
  const words = wordsOf(text);
  const terms: string[] = [];
  for (let place = 0; place < words.length; place++) {
    const single = words[place] ?? "";
    const joined = usualSpelling.get(`${single} ${words[place + 1]}`);
    if (joined) place++;
    const word = joined ?? usualSpelling.get(single) ?? single;
    if (!stopWords.has(word)) terms.push(stemmer(word.slice(0, MAX_WORD_CHARACTERS)));
  }
  return terms;
}

const families = RELATED_WORDS.map(termsOf);

/** One thing that a question asks about: the term it used, and others that may stand for it. */
export interface Subject {
  readonly term: string;
  readonly related: readonly string[];
}

export function subjectsOf(question: string, hotelName: string): Subject[] {
  const name = ` ${wordsOf(hotelName).join(" ")} `;
  // The hotel is already chosen, so its name in the question would only favour passages that repeat it.
  const asked = ` ${wordsOf(question).join(" ")} `.replaceAll(name, " ");
  return [...new Set(termsOf(asked))].map((term) => ({
    term,
    related: [...new Set(families.filter((family) => family.includes(term)).flat())].filter(
      (other) => other !== term,
    ),
  }));
}
