// Whether the best passage can be trusted to speak of what was asked.
import type { Subject } from "./question.ts";
import { mentions, type Rankable, type Ranked } from "./ranking.ts";

/** How much each kind of subject counts towards coverage, on top of its weight. */
const COVERAGE_WEIGHT: Record<Subject["kind"], number> = { topic: 1, detail: 0.3, word: 0.6 };
const CONFIDENT_COVERAGE = 0.45;
/** When the sixth passage scores nearly as well as the first, the answer may well be outside the first five. */
const CROWD = { place: 5, share: 0.9 };

export function isConfident(ranked: readonly Ranked<Rankable>[], subjects: readonly Subject[]): boolean {
  const [best] = ranked;
  if (!best || !covers(best.item, subjects)) return false;
  const isHeaded = subjects.some((one) => one.kind === "topic" && mentions(best.item, one, ["heading"]));
  return isHeaded || (ranked[CROWD.place]?.score ?? 0) < CROWD.share * best.score;
}

/** A shared detail, such as a fee or a time, is never enough. */
function covers(item: Rankable, subjects: readonly Subject[]): boolean {
  const covered = subjects.filter((subject) => mentions(item, subject));
  const mainKind = (["topic", "word"] as const).find((kind) => subjects.some((one) => one.kind === kind));
  if (mainKind && !covered.some(({ kind }) => kind === mainKind)) return false;
  return totalWeight(covered) >= CONFIDENT_COVERAGE * totalWeight(subjects);
}

function totalWeight(subjects: readonly Subject[]): number {
  return subjects.reduce((sum, { kind, weight }) => sum + weight * COVERAGE_WEIGHT[kind], 0);
}
