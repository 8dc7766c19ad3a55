import { stemmer } from "stemmer";
import { badLine } from "../documents/front-matter.ts";
import { HOTEL_WORDS } from "./hotel-words.ts";
import { wordsOf } from "./terms.ts";

export const VOCABULARY_FILE = "vocabulary.txt";

const KINDS = ["topic", "detail", "near", "same", "ignore", "exact"] as const;
const MAX_PHRASE_WORDS = 4;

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

/** Terms that stand for one another. A topic is what a question is about; a detail is what it asks of it. */
export interface Family {
  readonly kind: "topic" | "detail";
  /** The first phrase of its first line. */
  readonly name: string;
  readonly terms: Set<string>;
  /** Worth showing when nothing better is there, but no answer. */
  readonly neighbours: Set<Family>;
}

/** The built-in rules, followed by a group's own. */
export class Vocabulary {
  /** The words of topics as written, which a misspelt word may have meant. */
  readonly topicWords = new Set<string>();
  readonly #exact: ReadonlySet<string>;
  /** The term that each listed run of stems is read as, or null when it is ignored. */
  readonly #readings = new Map<string, string | null>();
  readonly #families = new Map<string, Family>();

  constructor(ownRules: readonly Rule[]) {
    const rules = [...readRules("hotel-words.ts", HOTEL_WORDS), ...ownRules];
    this.#exact = new Set(rules.flatMap(({ kind, phrases }) => (kind === "exact" ? phrases : [])));
    for (const { kind, phrases } of rules) {
      if (kind === "ignore") for (const phrase of phrases) this.#readings.set(this.#stems(phrase), null);
      else if (kind === "same") this.#addSpellings(phrases);
      else if (kind === "near") this.#addNeighbours(phrases);
      else if (kind !== "exact") this.#addFamily(kind, phrases);
    }
  }

  /** The searchable terms of a text's words, in order. Documents and questions are read the same way. */
  termsOf(words: readonly string[]): string[] {
    const stems = words.map((word) => this.#stem(word));
    const terms: string[] = [];
    for (let place = 0; place < stems.length; ) {
      const run = stems.slice(place, place + MAX_PHRASE_WORDS);
      while (run.length > 1 && !this.#readings.has(run.join("_"))) run.pop();
      const key = run.join("_");
      const reading = this.#readings.get(key);
      if (reading !== null) terms.push(reading ?? key);
      place += run.length;
    }
    return terms;
  }

  familyOf(term: string): Family | undefined {
    return this.#families.get(term);
  }

  #stem(word: string): string {
    // Stemming would leave too little of a short word, such as "bus" or "gas".
    return word.length <= 3 || this.#exact.has(word) ? word : stemmer(word);
  }

  #stems(phrase: string): string {
    const stems = phrase.split(" ").map((word) => this.#stem(word));
    return stems.join("_");
  }

  /** Makes a phrase one term, even if an earlier rule ignored it. */
  #define(phrase: string): string {
    const key = this.#stems(phrase);
    const term = this.#readings.get(key) ?? key;
    this.#readings.set(key, term);
    return term;
  }

  #addSpellings([usual = "", ...others]: readonly string[]): void {
    const term = this.#define(usual);
    for (const other of others) this.#readings.set(this.#stems(other), term);
  }

  /** A line whose first phrase is already known adds to that phrase's family. */
  #addFamily(kind: Family["kind"], phrases: readonly string[]): Family {
    const terms = phrases.map((phrase) => this.#define(phrase));
    const known = this.familyOf(terms[0] ?? "");
    const family: Family =
      known?.kind === kind
        ? known
        : { kind, name: phrases[0] ?? "", terms: new Set(), neighbours: new Set() };
    for (const term of terms) {
      this.familyOf(term)?.terms.delete(term);
      family.terms.add(term);
      this.#families.set(term, family);
    }
    if (kind === "topic") for (const word of phrases.flatMap(wordsOf)) this.topicWords.add(word);
    return family;
  }

  #addNeighbours(phrases: readonly string[]): void {
    const families = phrases.map(
      (phrase) => this.familyOf(this.#define(phrase)) ?? this.#addFamily("topic", [phrase]),
    );
    for (const family of families) {
      for (const other of families) if (other !== family) family.neighbours.add(other);
    }
  }
}

let builtIn: Vocabulary | undefined;
const extended = new WeakMap<readonly Rule[], Vocabulary>();

/** Groups with no rules of their own share one vocabulary. */
export function vocabularyWith(ownRules: readonly Rule[]): Vocabulary {
  if (ownRules.length > 0) {
    const own = extended.get(ownRules) ?? new Vocabulary(ownRules);
    extended.set(ownRules, own);
    return own;
  }
  builtIn ??= new Vocabulary([]);
  return builtIn;
}
