import { readingsOf } from "./disguises.ts";
import { MARKERS } from "./kinds.ts";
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
  if (MARKERS.some((marker) => marker.test(reading.text))) return { level: "removed", meetsRule: true };
  const score = scoreOf(reading);
  if (reading.hits.some(meetsARule)) {
    return { level: score !== null && score < MODEL.honestBelow ? "suspect" : "removed", meetsRule: true };
  }
  if (score === null || score <= MODEL.suspectAbove) return { level: null, meetsRule: false };
  return { level: score > MODEL.sureAbove ? "removed" : "suspect", meetsRule: false };
}
