// Search on whole documents. A folder holds them and questions.jsonl, and each stands for a hotel of its own.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { buildShelf } from "../../src/features/policies/documents/build.ts";
import { toMarkdown } from "../../src/features/policies/formats/index.ts";
import { GroupIndex } from "../../src/features/policies/search/group-index.ts";
import { wordsOf } from "../../src/features/policies/search/terms.ts";
import { readLines } from "./set.ts";

const labelled = z.object({
  document: z.string().min(1),
  language: z.string().min(1),
  question: z.string().min(1),
  /** A quotation from the passage that answers, or null when none does. */
  answer: z.string().min(1).nullable(),
});

export interface Outcome extends z.output<typeof labelled> {
  readonly isAcrossLanguages: boolean;
  /** The place of the answering passage, from 1, or null when it was not found. */
  readonly place: number | null;
  readonly confident: boolean;
}

export interface Measure {
  readonly name: string;
  counts(outcome: Outcome): boolean;
  holds(outcome: Outcome): boolean;
}

const isAnswered = ({ answer }: Outcome): boolean => answer !== null;
const isAmongFive = ({ place }: Outcome): boolean => place !== null && place <= 5;

export const MEASURES = {
  first: { name: "answer first", counts: isAnswered, holds: ({ place }) => place === 1 },
  amongFive: { name: "answer among five", counts: isAnswered, holds: isAmongFive },
  acrossLanguages: {
    name: "answer among five across languages",
    counts: (outcome) => isAnswered(outcome) && outcome.isAcrossLanguages,
    holds: isAmongFive,
  },
  confident: {
    name: "answer among five when confident",
    counts: ({ confident }) => confident,
    holds: isAmongFive,
  },
  unanswered: {
    name: "not confident without an answer",
    counts: (outcome) => !isAnswered(outcome),
    holds: ({ confident }) => !confident,
  },
} satisfies Record<string, Measure>;

const READER = { propertyId: "hotel", propertyName: "", audience: "guest", today: "2026-01-01" } as const;

export async function askDocuments(folder: string): Promise<Outcome[]> {
  const rows = readLines(join(folder, "questions.jsonl"), labelled, ({ document }) =>
    existsSync(join(folder, document)) ? null : `there is no file ${document}`,
  );
  const outcomes: Outcome[] = [];
  for (const [sourceFile, questions] of Map.groupBy(rows, (row) => row.document)) {
    const markdown = await toMarkdown(sourceFile, readFileSync(join(folder, sourceFile)));
    const shelf = buildShelf(READER.propertyId, [{ sourceFile, markdown, audience: "guest", version: null }]);
    const index = new GroupIndex(null, [shelf]);
    for (const row of questions) {
      const { passages, confident } = index.search({ ...READER, question: row.question });
      const { answer } = row;
      const found =
        answer === null
          ? -1
          : passages.findIndex(({ heading, text }) =>
              plain(`${heading ?? ""} ${text}`).includes(plain(answer)),
            );
      const isAcrossLanguages = row.language !== shelf.documents[0]?.language;
      outcomes.push({ ...row, isAcrossLanguages, place: found < 0 ? null : found + 1, confident });
    }
  }
  return outcomes;
}

/** Conversion changes line ends and marks, but not words. */
function plain(text: string): string {
  return wordsOf(text).join(" ");
}
