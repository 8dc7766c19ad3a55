// Tells languages by their words. Letter statistics fail on a question or a passage of a few words.
import { LANGUAGES, type Language, tongueOf } from "../search/languages.ts";
import { wordsOf } from "../search/terms.ts";

/** Enough of a document to tell its language. */
const SAMPLE_CHARACTERS = 50_000;
const LEAST_KNOWN_SHARE = 0.3;
/** A passage is in another language than its document when that has this many times the votes, and a few. */
const OTHER_LANGUAGE = { times: 2, votes: 3 };

export interface Vote {
  readonly language: Language;
  readonly votes: number;
}

/** Each word has one vote, shared among the languages that know it. Most votes first, and English in a tie. */
export function votesOf(words: readonly string[]): Vote[] {
  const tally = LANGUAGES.map((language) => ({ language, known: tongueOf(language).known, votes: 0 }));
  for (const word of words) {
    const knowing = isWord(word) ? tally.filter(({ known }) => known.has(word)) : [];
    for (const one of knowing) one.votes += 1 / knowing.length;
  }
  return tally.sort((first, second) => second.votes - first.votes);
}

/** null when too few of its words are known, as in a seventh language. */
export function languageOf(text: string): Language | null {
  // German's stop words hold the whole alphabet, so a single letter says nothing.
  const words = wordsOf(text.slice(0, SAMPLE_CHARACTERS)).filter((word) => word.length > 1 && isWord(word));
  const tally = votesOf(words);
  const known = tally.reduce((sum, { votes }) => sum + votes, 0);
  return known > LEAST_KNOWN_SHARE * words.length ? (tally[0]?.language ?? null) : null;
}

/** House rules often say everything twice, in two languages. */
export function languageWithin(documentLanguage: string | null, words: readonly string[]): string | null {
  const tally = votesOf(words);
  const usual = tally.find(({ language }) => language === documentLanguage);
  const [best] = tally;
  const isOther = usual && best && best.votes >= OTHER_LANGUAGE.times * usual.votes + OTHER_LANGUAGE.votes;
  return isOther ? best.language : documentLanguage;
}

function isWord(word: string): boolean {
  return /^\p{L}/u.test(word);
}
