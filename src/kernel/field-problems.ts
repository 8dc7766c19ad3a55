import { z } from "zod";

const NOT_WHOLE = "write a whole number";

/** zod asks for any number in place of text, even where a fraction would be refused next. */
export function askForWholeNumber({ code, inst }: z.core.$ZodRawIssue): string | undefined {
  return code === "invalid_type" && inst instanceof z.ZodNumber && inst.format?.includes("int")
    ? NOT_WHOLE
    : undefined;
}

/** What is wrong with a field, in words for the person who filled it in. No value is echoed. */
export function inPlainWords(issue: z.core.$ZodIssue): string {
  if (issue.input === undefined || issue.input === null) return "Fill this in.";
  switch (issue.code) {
    case "invalid_type":
      if (issue.expected === "int" || issue.message === NOT_WHOLE) return asSentence(NOT_WHOLE);
      return issue.expected === "number" ? "Write a number, such as 75 or 1250.50." : "Check this value.";
    case "too_small":
      if (issue.origin === "array") return `Choose at least ${issue.minimum}.`;
      if (issue.origin === "string") return `Write ${figure(issue.minimum)} or more characters.`;
      return `Write ${issue.inclusive ? "at least" : "more than"} ${figure(issue.minimum)}.`;
    case "too_big":
      if (issue.origin === "array") return `Choose at most ${issue.maximum}.`;
      if (issue.origin === "string") return `Shorten this to ${figure(issue.maximum)} characters.`;
      return `Write ${issue.inclusive ? "at most" : "less than"} ${figure(issue.maximum)}.`;
    case "not_multiple_of":
      return `Round this to the nearest ${issue.divisor}.`;
    case "invalid_value":
      return "Choose one from the list.";
    default:
      return asSentence(issue.message);
  }
}

export function asSentence(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1).replace(/\.?$/, ".");
}

function figure(value: number | bigint): string {
  return value.toLocaleString("en");
}
