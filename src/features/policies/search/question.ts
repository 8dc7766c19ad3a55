// Finds what a question is about, and how much each of its subjects matters.
import { isTypoOf, withoutRun, wordsOf } from "./terms.ts";
import type { Family, Vocabulary } from "./vocabulary.ts";

const KIND_WEIGHT = { topic: 1, detail: 0.4, word: 0.35 };
/** For what only sets the scene: "I land at six", "before I check in". */
const BACKGROUND_WEIGHT = 0.4;

/** For a clause's topics after its first: "a shuttle to the museum" asks about the shuttle. */
const LATER_TOPIC_WEIGHT = 0.75;

const SENTENCE_END = /(?<=[.?!;])\s+/;
const CLAUSE_START = /,|(?=\b(?:or|after|before|because|since|so|while|once|until|in case|when (?:i|we))\b)/i;
const BACKGROUND =
  /^\s*(?:after|before|because|since|so (?:i|we|that)|while|once|until|in case|(?:if|when) (?:i|we))\b/i;

/** One thing that a question asks about. */
export interface Subject {
  readonly kind: keyof typeof KIND_WEIGHT;
  /** The question's own terms for it. */
  readonly terms: readonly string[];
  readonly family: Family | undefined;
  readonly weight: number;
}

export interface Reader {
  readonly vocabulary: Vocabulary;
  readonly hotelName: string;
  /** Whether any passage that the caller may see holds the term. */
  isWritten(term: string): boolean;
}

export function subjectsOf(question: string, reader: Reader): Subject[] {
  const subjects = new Map<Family | string, Subject>();
  for (const { text, isBackground } of clausesOf(question)) {
    let firstTopic: Family | undefined;
    for (const term of termsAsked(text, reader)) {
      const family = reader.vocabulary.familyOf(term);
      const kind = family?.kind ?? "word";
      if (kind === "topic") firstTopic ??= family;
      const emphasis = kind === "topic" && family !== firstTopic ? LATER_TOPIC_WEIGHT : 1;
      const weight = KIND_WEIGHT[kind] * emphasis * (isBackground ? BACKGROUND_WEIGHT : 1);
      const earlier = subjects.get(family ?? term);
      subjects.set(family ?? term, {
        kind,
        family,
        terms: [...(earlier?.terms ?? []), term],
        weight: Math.max(earlier?.weight ?? 0, weight),
      });
    }
  }
  return [...subjects.values()];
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
function termsAsked(text: string, reader: Reader): string[] {
  const { vocabulary, hotelName } = reader;
  const name = wordsOf(hotelName);
  const nameTerms = vocabulary.termsOf(name);
  const words = withoutRun(wordsOf(text), name).map((word) => corrected(word, reader));
  const terms = withoutName(vocabulary.termsOf(words), nameTerms);
  return terms.filter((term) => vocabulary.familyOf(term) || !nameTerms.includes(term));
}

/** A name of one term stays, or the Spa Hotel could say nothing of its spa. */
export function withoutName(terms: readonly string[], nameTerms: readonly string[]): readonly string[] {
  return nameTerms.length > 1 ? withoutRun(terms, nameTerms) : terms;
}

function corrected(word: string, { vocabulary, isWritten }: Reader): string {
  const [term] = vocabulary.termsOf([word]);
  if (!term || vocabulary.familyOf(term) || vocabulary.topicWords.has(word) || isWritten(term)) return word;
  return vocabulary.topicWords.values().find((meant) => isTypoOf(word, meant)) ?? word;
}
