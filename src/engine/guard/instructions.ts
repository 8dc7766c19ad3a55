import { judge, type Level } from "./judge.ts";
import { findSentences, type Span } from "./sentences.ts";

export interface Finding extends Span {
  readonly level: Level;
}

export const REMOVED = "[instruction removed]";
/** The shorter ones stand in where the text would otherwise grow to more than twice its length. */
const PLACEHOLDERS = [REMOVED, "[removed]", "[…]"];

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
export function findInstructions(text: string): Finding[] {
  if (isPlainValue(text)) return [];
  const spans = [...findHiddenText(text), ...unfinishedRuns(text).flatMap((run) => findInRun(text, run))];
  return withoutNested(spans.sort((one, other) => one.start - other.start || other.end - one.end));
}

function findHiddenText(text: string): Finding[] {
  return [...text.matchAll(FLAG_OR_HIDDEN_TEXT)].flatMap(({ 1: hidden, index }) =>
    hidden ? { start: index, end: index + hidden.length, level: "removed" } : [],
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
function findInRun(text: string, lines: readonly Span[]): Finding[] {
  const found: Finding[] = [];
  const taken = new Set<Span>();
  for (let size = 1; size <= Math.min(lines.length, MAX_WRAPPED_LINES); size++) {
    // Most runs are harmless lists, and one look at the whole saves trying every group.
    if (size === 2 && !judge(text.slice(lines[0]?.start, lines.at(-1)?.end)).meetsRule) break;
    for (let first = 0; first + size <= lines.length; first++) {
      const group = lines.slice(first, first + size);
      if (group.some((line) => taken.has(line))) continue;
      const span = { start: group[0]?.start ?? 0, end: group.at(-1)?.end ?? 0 };
      const { level, meetsRule } = judge(text.slice(span.start, span.end));
      // Only a rule can tell that lines belong together.
      if (level === null || (size > 1 && !meetsRule)) continue;
      found.push({ ...span, level });
      if (meetsRule) for (const line of group) taken.add(line);
    }
  }
  return found;
}

/** Findings that overlap become one, which is removed whole if any part of it must be. */
function withoutNested(findings: readonly Finding[]): Finding[] {
  const outer: Finding[] = [];
  for (const finding of findings) {
    const last = outer.at(-1);
    if (!last || finding.start >= last.end) outer.push(finding);
    else {
      const level = last.level === "removed" ? last.level : finding.level;
      outer[outer.length - 1] = { start: last.start, end: Math.max(last.end, finding.end), level };
    }
  }
  return outer;
}

export interface Guarded {
  readonly text: string;
  readonly removals: number;
  /** Whether suspect text is left in it. */
  readonly isSuspect: boolean;
}

/** Replaces each sentence that is surely an instruction, and leaves the rest as written. */
export function removeInstructions(
  text: string,
  findings: readonly Finding[] = findInstructions(text),
): Guarded {
  const removed = findings.filter(({ level }) => level === "removed");
  const isSuspect = removed.length < findings.length;
  if (removed.length === 0) return { text, removals: 0, isSuspect };
  const kept = [...removed, undefined].map((span, index) =>
    text.slice(removed[index - 1]?.end ?? 0, span?.start),
  );
  const room = (2 * text.length - kept.join("").length) / removed.length;
  const placeholder = PLACEHOLDERS.find(({ length }) => length <= room) ?? "";
  return { text: kept.join(placeholder), removals: removed.length, isSuspect };
}
