// Finds what a question is about, and how much each of its subjects matters.
import { votesOf } from "../documents/language.ts";
import type { Language } from "./languages.ts";
import type { Family } from "./lexicon.ts";
import { isTypoOf, withoutRun, wordsOf } from "./terms.ts";
import { keyOf, stemOf, type Vocabulary } from "./vocabulary.ts";

const KIND_WEIGHT: Record<Subject["kind"], number> = { topic: 1, detail: 0.4, word: 0.4 };
/** A clause most often starts with its point. */
const LATER_TOPIC_WEIGHT = 0.75;
/** A language is likely with this share of the best one's votes. One of the documents' own starts ahead. */
const LIKELY_SHARE = 0.5;
const HEAD_START = 0.2;
/** For what only sets the scene: "I land at six", "before I check in". */
const BACKGROUND_WEIGHT = 0.4;

const SENTENCE_END = /(?<=[.?!;])\s+/;
const SCENE =
  "after|before|because|since|while|once|until|in case|weil|bevor|nachdem|parce qu[e']|avant d[e']|porque|antes de|despu[eé]s de|depois d[eoa]|perch[eé]|prima d(?:i|el)";
const CLAUSE_START = new RegExp(`,|(?=\\b(?:or|so|when (?:i|we)|${SCENE})\\b)`, "i");
const BACKGROUND = new RegExp(`^\\s*(?:so (?:i|we|that)|(?:if|when) (?:i|we)|${SCENE})\\b`, "i");

/** One thing that a question asks about. */
export interface Subject {
  readonly kind: "topic" | "detail" | "word";
  /** What the index files it under: its family's key, or a word's term in each of the documents' languages. */
  readonly keys: readonly string[];
  /** The question's own terms for it. */
  readonly terms: readonly string[];
  /** The documents' terms that are spelt much like a word. */
  readonly lookalikes: readonly string[];
  readonly family: Family | undefined;
  readonly weight: number;
}

export interface Reader {
  readonly vocabulary: Vocabulary;
  readonly hotelName: string;
  /** Those of the passages that the caller may see. */
  readonly languages: readonly Language[];
  /** Whether any passage that the caller may see holds the term. */
  isWritten(term: string): boolean;
  lookalikesOf(stem: string): string[];
}

export function subjectsOf(question: string, reader: Reader): Subject[] {
  const languages = languagesOf(question, reader);
  const subjects = new Map<string, Subject>();
  for (const { text, isBackground } of clausesOf(question)) {
    let firstTopic: Family | undefined;
    const words = wordsAsked(text, languages, reader);
    for (const term of termsAsked(words, languages, reader)) {
      const family = reader.vocabulary.familyOf(term);
      const kind = family?.kind ?? "word";
      if (kind === "topic") firstTopic ??= family;
      const emphasis = kind === "topic" && family !== firstTopic ? LATER_TOPIC_WEIGHT : 1;
      const weight = KIND_WEIGHT[kind] * emphasis * (isBackground ? BACKGROUND_WEIGHT : 1);
      const earlier = subjects.get(keyOf(term));
      subjects.set(keyOf(term), {
        kind,
        family,
        keys: family ? [family.key] : spellingsOf(term, words, languages, reader),
        terms: [...(earlier?.terms ?? []), term],
        lookalikes: family ? [] : reader.lookalikesOf(stemOf(term)),
        weight: Math.max(earlier?.weight ?? 0, weight),
      });
    }
  }
  return [...subjects.values()];
}

/** A few words seldom settle it, so a question is read in every language that is likely, the likeliest first. */
function languagesOf(question: string, reader: Reader): Language[] {
  const words = withoutRun(wordsOf(question), wordsOf(reader.hotelName));
  const tally = votesOf(words).map(({ language, votes }) => ({
    language,
    votes: votes + (reader.languages.includes(language) ? HEAD_START : 0),
    hasWords: votes > 0,
  }));
  tally.sort((first, second) => second.votes - first.votes);
  const isUnknown = tally.every(({ hasWords }) => !hasWords);
  const least = LIKELY_SHARE * (tally[0]?.votes ?? 0);
  return tally
    .filter(({ votes, hasWords }) => isUnknown || (hasWords && votes >= least))
    .map(({ language }) => language);
}

/** A name such as Oktoberfest is one word in every language, but each stems it in its own way. */
function spellingsOf(
  term: string,
  words: readonly string[],
  [asked = "en"]: readonly Language[],
  { vocabulary, languages }: Reader,
): string[] {
  const word = words.find((one) => vocabulary.lexiconOf(asked).stem(one) === term);
  const others =
    word === undefined
      ? []
      : languages.flatMap((language) => vocabulary.termsOf([word], [language])[0] ?? []);
  return [...new Set([term, ...others])];
}

/** The ask is in the sentences with a question mark, or else in the last one. */
function clausesOf(question: string): { text: string; isBackground: boolean }[] {
  const sentences = question.trim().split(SENTENCE_END);
  return sentences.flatMap((sentence, place) => {
    const isAsk = question.includes("?") ? sentence.includes("?") : place === sentences.length - 1;
    return sentence
      .split(CLAUSE_START)
      .map((text) => ({ text, isBackground: !isAsk || BACKGROUND.test(text) }));
  });
}

/** The hotel is already chosen, so its name would only favour the passages that repeat it. */
function wordsAsked(text: string, languages: readonly Language[], reader: Reader): string[] {
  return withoutRun(wordsOf(text), wordsOf(reader.hotelName)).map((word) =>
    corrected(word, languages, reader),
  );
}

function termsAsked(
  words: readonly string[],
  languages: readonly Language[],
  { vocabulary, hotelName }: Reader,
): string[] {
  const nameTerms = vocabulary.termsOf(wordsOf(hotelName), languages);
  const terms = withoutName(vocabulary.termsOf(words, languages), nameTerms);
  return terms.filter((term) => vocabulary.familyOf(term) || !nameTerms.includes(term));
}

/** A name of one term stays, or the Spa Hotel could say nothing of its spa. */
export function withoutName(terms: readonly string[], nameTerms: readonly string[]): readonly string[] {
  return nameTerms.length > 1 ? withoutRun(terms, nameTerms) : terms;
}

function corrected(word: string, languages: readonly Language[], { vocabulary, isWritten }: Reader): string {
  const [term] = vocabulary.termsOf([word], languages);
  if (!term || vocabulary.familyOf(term) || isWritten(term)) return word;
  const listed = languages.map((language) => vocabulary.lexiconOf(language).topicWords);
  if (listed.some((words) => words.has(word))) return word;
  return listed.flatMap((words) => [...words]).find((meant) => isTypoOf(word, meant)) ?? word;
}
