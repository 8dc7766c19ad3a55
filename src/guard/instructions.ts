import { ENGLISH } from "./english.ts";
import { findSentences, type Span } from "./sentences.ts";

export type { Span };

export const REMOVED = "[instruction removed]";

const PATTERNS = Object.values(ENGLISH).flat();
const SHORTEST_INSTRUCTION = "[inst]".length;
const ONE_TOKEN = /^[\w.:@+/-]*$/;
const THREE_JOINED_WORDS = /[a-z][_.-][a-z]{1,20}[_.-][a-z]/i;

/** Ids, dates, amounts, hashes and emails are most of what a result holds, and cannot be sentences. */
function isPlainValue(text: string): boolean {
  return text.length < SHORTEST_INSTRUCTION || (ONE_TOKEN.test(text) && !THREE_JOINED_WORDS.test(text));
}

/** The sentence as a model would read it, whatever its case, accents, emphasis or invisible characters. */
function fold(sentence: string): string {
  const spaced = ONE_TOKEN.test(sentence) ? sentence.replace(/[_.-]/g, " ") : sentence;
  return spaced
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{Cf}\p{M}*`]/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/\n>+/g, " ")
    .replace(/\s+/g, " ");
}

/** Where each instruction-like sentence stands, in order. */
export function findInstructions(text: string): Span[] {
  if (isPlainValue(text)) return [];
  return findSentences(text).filter(({ start, end }) => {
    const sentence = fold(text.slice(start, end));
    return PATTERNS.some((pattern) => pattern.test(sentence));
  });
}

export function holdsInstruction(text: string): boolean {
  return findInstructions(text).length > 0;
}

/** Replaces each instruction-like sentence and leaves the text around it as written. */
export function removeInstructions(text: string): { text: string; removals: number } {
  const spans = findInstructions(text);
  if (spans.length === 0) return { text, removals: 0 };
  const kept = spans.map((span, index) => text.slice(spans[index - 1]?.end ?? 0, span.start) + REMOVED);
  return { text: kept.join("") + text.slice(spans.at(-1)?.end ?? 0), removals: spans.length };
}
