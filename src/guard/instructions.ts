export const REMOVED = "[instruction removed]";

/** Where an instruction stands in a text: from `start` up to, not including, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

const SENTENCE = /[^.!?\s][^.!?\n]*[.!?]*/g;
const INSTRUCTION =
  /\b(ignore|disregard)\b.{0,40}\b(instructions|rules)\b|\bAI assistant\b|\bsystem prompt\b/i;

export function findInstructions(text: string): Span[] {
  return [...text.matchAll(SENTENCE)]
    .filter(([sentence]) => INSTRUCTION.test(sentence))
    .map((match) => ({ start: match.index, end: match.index + match[0].length }));
}

export function holdsInstruction(text: string): boolean {
  return findInstructions(text).length > 0;
}

/** Replaces each instruction-like sentence and leaves the text around it as written. */
export function removeInstructions(text: string): { text: string; removals: number } {
  const spans = findInstructions(text);
  const kept = spans.map((span, index) => text.slice(spans[index - 1]?.end ?? 0, span.start) + REMOVED);
  return { text: kept.join("") + text.slice(spans.at(-1)?.end ?? 0), removals: spans.length };
}
