import { type Sentence, say } from "./sentence.ts";

export const REFUSAL_CODES = [
  "invalid",
  "denied",
  "not_found",
  "conflict",
  "rate_limited",
  "unavailable",
  "internal",
] as const;
export type RefusalCode = (typeof REFUSAL_CODES)[number];

/** What is wrong with each field, by its name, in words for a form to show beside it. */
export type FieldProblems = Readonly<Record<string, string>>;

/** The one way to say no. Its advice names the cause and what to do next. */
export class Refusal extends Error {
  readonly code: RefusalCode;
  readonly advice: Sentence;
  readonly problems: FieldProblems | undefined;

  constructor(code: RefusalCode, advice: Sentence, problems?: FieldProblems) {
    super(advice.toString());
    this.code = code;
    this.advice = advice;
    this.problems = problems;
  }
}

type RefusalTag = (...sentence: Parameters<typeof say>) => Refusal;

function refusalTag(code: RefusalCode): RefusalTag {
  return (...sentence) => new Refusal(code, say(...sentence));
}

export const invalid: RefusalTag = refusalTag("invalid");
export const denied: RefusalTag = refusalTag("denied");
export const notFound: RefusalTag = refusalTag("not_found");
export const conflict: RefusalTag = refusalTag("conflict");
export const rateLimited: RefusalTag = refusalTag("rate_limited");
export const unavailable: RefusalTag = refusalTag("unavailable");

/** The same refusal, which a form shows beside this field. */
export function atField(name: string, { code, advice, message }: Refusal): Refusal {
  return new Refusal(code, advice, { [name]: message });
}

export const HTTP_STATUS = {
  invalid: 400,
  denied: 403,
  not_found: 404,
  conflict: 409,
  rate_limited: 429,
  unavailable: 503,
  internal: 500,
} as const satisfies Record<RefusalCode, number>;
