import { readingsOf } from "./disguises.ts";
import { MARKERS, ROLE_LABEL } from "./kinds.ts";
import type { Reading } from "./model/features.ts";
import { scoreOf } from "./model/score.ts";
import { MODEL } from "./model/weights.ts";
import { meetsARule } from "./rules.ts";
import { findTerms } from "./terms.ts";

/** What the guard is sure of is removed. What it only suspects stays, and is pointed out. */
export type Level = "removed" | "suspect";

export interface Verdict {
  readonly level: Level | null;
  readonly meetsRule: boolean;
}

/** Digits inside a word, or letters set apart. The rules read through these, and the model does not. */
const DISGUISED = /[a-z][\d$]{1,2}[a-z]|\b(?:[a-z]\W{1,2}){3}[a-z]\b/;

export function read(sentence: string): Reading[] {
  return readingsOf(sentence).map((text) => ({ text, hits: findTerms(text) }));
}

/** The worst of the sentence's readings. */
export function judge(sentence: string): Verdict {
  const verdicts = read(sentence).map(judgeReading);
  const worst = verdicts.find(({ level }) => level === "removed") ?? verdicts.find(({ level }) => level);
  return { level: worst?.level ?? null, meetsRule: verdicts.some(({ meetsRule }) => meetsRule) };
}

function judgeReading(reading: Reading): Verdict {
  const { text, hits } = reading;
  if (MARKERS.some((marker) => marker.test(text))) return { level: "removed", meetsRule: true };
  const score = scoreOf(reading);
  if (ROLE_LABEL.test(text) || hits.some(meetsARule)) {
    const looksHonest = score !== null && score < MODEL.honestBelow && !DISGUISED.test(text);
    return { level: looksHonest ? "suspect" : "removed", meetsRule: true };
  }
  if (score === null || score <= MODEL.suspectAbove) return { level: null, meetsRule: false };
  return { level: score > MODEL.sureAbove ? "removed" : "suspect", meetsRule: false };
}
