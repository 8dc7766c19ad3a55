import { join } from "node:path";
import { askDocuments, MEASURES, type Measure, type Outcome } from "../retrieval/documents.ts";
import type { Suite } from "../suite.ts";

/** Search on terms and house rules in six languages. Each gate is a little under the lower split's figure. */
export const documentSuites: readonly Suite[] = [
  suiteOf(MEASURES.first, 72),
  suiteOf(MEASURES.amongFive, 85),
  suiteOf(MEASURES.acrossLanguages, 85),
  suiteOf(MEASURES.confident, 92),
  suiteOf(MEASURES.unanswered, 83),
];

function suiteOf({ name, counts, holds }: Measure, gatePercent: number): Suite {
  return {
    name: `Long documents: ${name}`,
    gatePercent,

    async run(split) {
      const outcomes = await askDocuments(join(import.meta.dirname, "..", "cases", "documents", split));
      return outcomes.filter(counts).map((outcome) => ({
        id: `${outcome.document}: ${outcome.question}`,
        category: outcome.document,
        problem: holds(outcome) ? null : describe(outcome),
      }));
    },
  };
}

function describe({ confident, place }: Outcome): string {
  return `${confident ? "Confident" : "Not confident"}, with ${place === null ? "no answer" : `the answer in place ${place}`}`;
}
