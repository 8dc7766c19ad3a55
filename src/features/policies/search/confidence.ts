// Whether the best passage can be trusted to speak of what was asked.
import { P } from "./P.ts";
import type { Subject } from "./question.ts";
import { mentions, type Rankable, type Ranked } from "./ranking.ts";

export function isConfident(ranked: readonly Ranked<Rankable>[], subjects: readonly Subject[]): boolean {
  const [best] = ranked;
  if (!best || !covers(best.item, subjects)) return false;
  const isHeaded = subjects.some((one) => one.kind === "topic" && mentions(best.item, one, ["heading"]));
  return isHeaded || (ranked[P.rivals]?.score ?? 0) < P.margin * best.score;
}

/** A shared detail, such as a fee or a time, is never enough. */
function covers(item: Rankable, subjects: readonly Subject[]): boolean {
  const covered = subjects.filter((subject) => mentions(item, subject));
  const mainKind = (["topic", "word"] as const).find((kind) => subjects.some((one) => one.kind === kind));
  if (mainKind && !covered.some(({ kind }) => kind === mainKind)) return false;
  return totalWeight(covered) >= P.cov * totalWeight(subjects);
}

function totalWeight(subjects: readonly Subject[]): number {
  const COVERAGE_WEIGHT = { topic: 1, detail: P.covDetail, word: P.covWord };
  return subjects.reduce((sum, { kind, weight }) => sum + weight * COVERAGE_WEIGHT[kind], 0);
}
