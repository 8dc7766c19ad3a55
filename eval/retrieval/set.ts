import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

const passage = z.object({
  property: z.string().min(1),
  property_name: z.string().optional(),
  id: z.string().min(1),
  title: z.string().nullish(),
  body: z.string(),
});
const offTopic = z.object({ property: z.string().min(1), question: z.string().min(1) });
const question = offTopic.extend({ answer_ids: z.array(z.string()).min(1) });

export type SetPassage = z.output<typeof passage>;

export interface RetrievalSet {
  /** By hotel. */
  readonly passages: ReadonlyMap<string, readonly SetPassage[]>;
  readonly questions: readonly z.output<typeof question>[];
  readonly offTopic: readonly z.output<typeof offTopic>[];
}

export class MalformedSet extends Error {}

export function readSet(folder: string): RetrievalSet {
  const ids = new Map<string, Set<string>>();
  const passages = readLines(join(folder, "passages.jsonl"), passage, ({ property, id }) => {
    const known = ids.get(property) ?? new Set();
    if (known.has(id)) return `the id ${id} is used twice`;
    ids.set(property, known.add(id));
    return null;
  });
  const checkHotel = ({ property }: { property: string }): string | null =>
    ids.has(property) ? null : `${property} has no passages`;
  const questions = readLines(join(folder, "questions.jsonl"), question, (row) => {
    const unknown = row.answer_ids.find((id) => !ids.get(row.property)?.has(id));
    return unknown === undefined ? null : `${row.property} has no passage ${unknown}`;
  });
  if (questions.length === 0) throw new MalformedSet(`${join(folder, "questions.jsonl")} has no questions.`);
  const offTopicFile = join(folder, "offtopic.jsonl");
  return {
    passages: Map.groupBy(passages, (row) => row.property),
    questions,
    offTopic: existsSync(offTopicFile) ? readLines(offTopicFile, offTopic, checkHotel) : [],
  };
}

export function readLines<Row>(
  file: string,
  schema: z.ZodType<Row>,
  problemOf: (row: Row) => string | null,
): Row[] {
  if (!existsSync(file)) throw new MalformedSet(`There is no ${file}.`);
  const lines = readFileSync(file, "utf8").split("\n");
  return lines.flatMap((line, index) => {
    if (line.trim() === "") return [];
    const malformed = (problem: string): Error => new MalformedSet(`${file}, line ${index + 1}: ${problem}.`);
    const { data, error } = schema.safeParse(parseJson(line.trim(), malformed));
    if (error) throw malformed(`${error.issues[0]?.path.join(".") || "row"}: ${error.issues[0]?.message}`);
    const problem = problemOf(data);
    if (problem) throw malformed(problem);
    return [data];
  });
}

function parseJson(line: string, malformed: (problem: string) => Error): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw malformed("this is not JSON");
  }
}
