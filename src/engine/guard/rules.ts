import { RULES } from "./kinds.ts";
import type { Hit } from "./terms.ts";

/** One term of a rule, and how many letters may stand before it. */
interface Step {
  readonly term: string;
  readonly gap: number;
  readonly opensClause: boolean;
  readonly beforePause: boolean;
}

type Rule = readonly Step[];

const RULES_BY_FIRST_TERM = Map.groupBy(Object.values(RULES).flat().map(parseRule), (rule) => rule[0]?.term);

function parseRule(rule: string): Rule {
  return [...rule.matchAll(/(?:(\d+) )?(\^)?([a-z]+)(:)?/gi)].map(([, gap = 0, opens, term = "", pause]) => ({
    term,
    gap: Number(gap),
    opensClause: opens !== undefined,
    beforePause: pause !== undefined,
  }));
}

/** Each step looks only a bounded gap ahead, so the work for one hit does not grow with the text. */
export function meetsARule(hits: readonly Hit[]): boolean {
  const terms = new Set(hits.map((hit) => hit.term));
  const possible = [...terms]
    .flatMap((term) => RULES_BY_FIRST_TERM.get(term) ?? [])
    .filter((rule) => rule.every((step) => terms.has(step.term)));
  if (possible.length === 0) return false;
  const byStart = Map.groupBy(hits, (hit) => hit.start);

  function meets([step, ...rest]: Rule, from: number): boolean {
    if (!step) return true;
    for (let start = from; start <= from + step.gap; start++) {
      if (byStart.get(start)?.some((hit) => fits(step, hit) && meets(rest, hit.end))) return true;
    }
    return false;
  }

  return [...byStart.keys()].some((start) => possible.some((rule) => meets(rule, start)));
}

function fits(step: Step, hit: Hit): boolean {
  return (
    step.term === hit.term && (hit.opensClause || !step.opensClause) && (hit.beforePause || !step.beforePause)
  );
}
