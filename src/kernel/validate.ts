import type { z } from "zod";
import { askForWholeNumber, inPlainWords } from "./field-problems.ts";
import { Refusal } from "./refusal.ts";
import { joinSentences, ownWords, type Sentence, say } from "./sentence.ts";

const MAX_PROBLEMS_NAMED = 5;
const MAX_NAME_SHOWN = 40;

/** Parses, or refuses as `invalid` naming each field at fault. No value is echoed. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value, { reportInput: true, error: askForWholeNumber });
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues
    .filter((issue, at, all) => !followsWrongType(issue, all[at - 1]))
    .slice(0, MAX_PROBLEMS_NAMED);
  const isAboutFields = issues.every(({ path }) => path.length > 0);
  const problems = Object.fromEntries(issues.map((issue) => [issue.path.join("."), inPlainWords(issue)]));
  throw new Refusal("invalid", joinSentences(issues.map(describe)), isAboutFields ? problems : undefined);
}

/** zod goes on to measure a value of the wrong type, and would hold a text to a list's length. */
function followsWrongType(issue: z.core.$ZodIssue, before: z.core.$ZodIssue | undefined): boolean {
  return before?.code === "invalid_type" && before.path.join(".") === issue.path.join(".");
}

function describe(issue: z.core.$ZodIssue): Sentence {
  const name = issue.path.join(".") || "The input";
  if (issue.code === "unrecognized_keys") {
    const names = issue.keys.slice(0, MAX_PROBLEMS_NAMED).map((key) => key.slice(0, MAX_NAME_SHOWN));
    return say`Unknown argument: ${names.join(", ")}. Leave it out.`;
  }
  if (issue.input === undefined) return say`${name} is required.`;
  if (issue.code === "too_big" && issue.origin === "string") {
    return say`${name} is over the limit of ${issue.maximum.toLocaleString("en")} characters. Shorten it.`;
  }
  return say`${name}: ${ownWords(issue.message)}.`;
}
