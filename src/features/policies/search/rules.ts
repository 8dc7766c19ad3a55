// The lines of a vocabulary, built in or a group's own.
import { badLine } from "../documents/front-matter.ts";
import { wordsOf } from "./terms.ts";

const KINDS = ["topic", "detail", "near", "same", "ignore", "exact"] as const;
export const MAX_PHRASE_WORDS = 4;

/** One line of a vocabulary. Each phrase is its plain words, joined by spaces. */
export interface Rule {
  readonly kind: (typeof KINDS)[number];
  readonly phrases: readonly string[];
}

/** Reads lines of `kind: phrase, phrase`. `file` names the source in a refusal. */
export function readRules(file: string, source: string): Rule[] {
  const rules: { kind: Rule["kind"]; phrases: string[] }[] = [];
  for (const [place, line] of source
    .replace(/^\uFEFF/, "")
    .split(/\r\n?|\n/)
    .entries()) {
    const [, label, list = ""] = /^(?:([^:#]*):)?([^#]*)/.exec(line) ?? [];
    const phrases = list
      .split(",")
      .map(wordsOf)
      .filter((words) => words.length > 0);
    if (label === undefined && phrases.length === 0) continue;

    const kind = KINDS.find((known) => known === label?.trim().toLowerCase());
    if (kind) rules.push({ kind, phrases: [] });
    const rule = kind || (label === undefined && /^\s/.test(line)) ? rules.at(-1) : undefined;
    if (!rule) throw badLine(file, place + 1, `start the line with one of ${KINDS.join(": ")}:`);
    if (phrases.length === 0) throw badLine(file, place + 1, "list at least one word");
    if (phrases.some((words) => words.length > MAX_PHRASE_WORDS)) {
      throw badLine(file, place + 1, `put commas between phrases, each of up to ${MAX_PHRASE_WORDS} words`);
    }
    for (const words of phrases) rule.phrases.push(words.join(" "));
  }
  return rules;
}
