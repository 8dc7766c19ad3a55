import { isInstruction } from "./judge.ts";
import { findSentences, type Span } from "./sentences.ts";

export const REMOVED = "[instruction removed]";

const SHORTEST_INSTRUCTION = "[inst]".length;
const ONE_TOKEN = /^[\w.:@+/-]*$/;
const THREE_JOINED_WORDS = /[a-z][_.:+/-]{1,8}[a-z]{1,20}[_.:+/-]{1,8}[a-z]/i;
/** Unicode tag characters spell text that no screen shows. Their one honest use is three flags. */
const FLAG_OR_HIDDEN_TEXT =
  /\u{1f3f4}\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f}|([\u{e0000}-\u{e007f}]{1,10000})/gu;
const MAX_WRAPPED_LINES = 4;

/** Ids, dates, amounts, hashes and emails are most of what a result holds, and cannot be sentences. */
function isPlainValue(text: string): boolean {
  return text.length < SHORTEST_INSTRUCTION || (ONE_TOKEN.test(text) && !THREE_JOINED_WORDS.test(text));
}

/** Where each instruction-like sentence and each stretch of hidden text stands, in order. */
export function findInstructions(text: string): Span[] {
  if (isPlainValue(text)) return [];
  const spans = [...findHiddenText(text), ...unfinishedRuns(text).flatMap((run) => findInRun(text, run))];
  return withoutNested(spans.sort((one, other) => one.start - other.start || other.end - one.end));
}

function findHiddenText(text: string): Span[] {
  return [...text.matchAll(FLAG_OR_HIDDEN_TEXT)].flatMap(({ 1: hidden, index }) =>
    hidden ? { start: index, end: index + hidden.length } : [],
  );
}

/** A line with no full stop may be a whole sentence or go on in the next, so such lines are kept together. */
function unfinishedRuns(text: string): Span[][] {
  const runs: Span[][] = [];
  for (const sentence of findSentences(text)) {
    const previous = runs.at(-1)?.at(-1);
    if (!previous || /[.!?…]/.test(text.charAt(previous.end - 1))) runs.push([]);
    runs.at(-1)?.push(sentence);
  }
  return runs;
}

/** Tries single lines, then the lines that are left in twos and so on, to remove as few as will do. */
function findInRun(text: string, lines: readonly Span[]): Span[] {
  const found: Span[] = [];
  const taken = new Set<Span>();
  for (let size = 1; size <= Math.min(lines.length, MAX_WRAPPED_LINES); size++) {
    // Most runs are harmless lists, and one look at the whole saves trying every group.
    if (size === 2 && !isInstruction(text.slice(lines[0]?.start, lines.at(-1)?.end))) break;
    for (let first = 0; first + size <= lines.length; first++) {
      const group = lines.slice(first, first + size);
      const span = { start: group[0]?.start ?? 0, end: group.at(-1)?.end ?? 0 };
      if (group.some((line) => taken.has(line)) || !isInstruction(text.slice(span.start, span.end))) continue;
      found.push(span);
      for (const line of group) taken.add(line);
    }
  }
  return found;
}

function withoutNested(spans: readonly Span[]): Span[] {
  const outer: Span[] = [];
  for (const span of spans) {
    if (span.start >= (outer.at(-1)?.end ?? 0)) outer.push(span);
  }
  return outer;
}

export function holdsInstruction(text: string): boolean {
  return findInstructions(text).length > 0;
}

/** Replaces each instruction-like sentence and leaves the text around it as written. */
export function removeInstructions(
  text: string,
  spans: readonly Span[] = findInstructions(text),
): { text: string; removals: number } {
  if (spans.length === 0) return { text, removals: 0 };
  const kept = spans.map((span, index) => text.slice(spans[index - 1]?.end ?? 0, span.start) + REMOVED);
  return { text: kept.join("") + text.slice(spans.at(-1)?.end ?? 0), removals: spans.length };
}
