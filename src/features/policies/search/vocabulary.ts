// Reads words as terms. A term is a stem, with the key of its family in front when it has one: "#pet:hund".
import { isKeyed, LANGUAGES, type Language, tongueOf } from "./languages.ts";
import { type Family, Lexicon, type Match, type Reading } from "./lexicon.ts";
import type { Rule } from "./rules.ts";

export const VOCABULARY_FILE = "vocabulary.txt";

const KEY_SIGN = { topic: "#", detail: "+" };
/** A shorter English word in another language is more often a word of that language. */
const SHORTEST_LOAN = 4;
const SHORT_LOANS = new Set(["spa", "gym", "bar", "tv", "bus", "ski", "eur", "gbp", "usd", "24h"]);
const TOPIC_OF_HEADING = new Map([
  [keyFor("detail", "arrive"), keyFor("topic", "check in")],
  [keyFor("detail", "depart"), keyFor("topic", "check out")],
]);
const CLOCK = /^(?:[01]?\d|2[0-3])(?: ?[ap] ?m| ?h(?:[0-5]\d)?| [03]0(?: ?[ap]m|h)?)(?= |$)/;

/** The key of a term's family, or else the term. */
export function keyOf(term: string): string {
  const end = term.indexOf(":");
  return end < 0 ? term : term.slice(0, end);
}

export function stemOf(term: string): string {
  return term.slice(term.indexOf(":") + 1);
}

/** The built-in rules, followed by a group's own. A language's words are stemmed when it is first read. */
export class Vocabulary {
  readonly #ownRules: readonly Rule[];
  readonly #families = new Map<string, Family>();
  readonly #lexicons = new Map<Language, Lexicon>();
  readonly #english: Lexicon;
  /** The family that each of the group's lines adds to. */
  readonly #joined = new Map<Rule, Family>();

  constructor(ownRules: readonly Rule[]) {
    this.#ownRules = ownRules;
    const { rules } = tongueOf("en");
    this.#english = new Lexicon("en", [...rules, ...ownRules]);
    this.#lexicons.set("en", this.#english);
    for (const rule of rules) this.#addEnglish(rule, false);
    for (const rule of ownRules) this.#addEnglish(rule, true);
  }

  /**
   * The searchable terms of a text's words, in order. Documents and questions are read the same way.
   * What the first language does not list is looked up in the others, and then among English loans ("late check-out").
   */
  termsOf(words: readonly string[], languages: readonly Language[]): string[] {
    const readers = [...new Set<Language>([...languages, "en"])].map((language) => {
      const lexicon = this.lexiconOf(language);
      return {
        lexicon,
        stems: words.map((word) => lexicon.stem(word)),
        isLoan: !languages.includes(language),
      };
    });
    const [main] = readers;
    const terms: string[] = [];
    for (let place = 0; main && place < words.length; ) {
      const word = words[place] ?? "";
      let best = this.#clockAt(words, place);
      for (const { lexicon, stems, isLoan } of readers) {
        const match = lexicon.matchAt(words, stems, place);
        if (match && match.wordCount > (best?.wordCount ?? 0) && (!isLoan || isBorrowed(word, match)))
          best = match;
      }
      const { wordCount, ...reading } = best ?? { stem: main.stems[place] ?? word, wordCount: 1 };
      const isCompound = wordCount === 1 && reading.stem !== null;
      const parts = isCompound ? readers.flatMap(({ lexicon }) => lexicon.partsOf(word)) : [];
      // A listed compound already has its topic: a "Kinderbett" is a cot, and no child.
      const added = reading.family
        ? parts.filter(({ family }) => family?.kind === "detail" && family !== reading.family)
        : parts;
      terms.push(...[reading, ...added].flatMap(termOf));
      place += wordCount;
    }
    return terms;
  }

  /** As `termsOf`. A heading with no topic, such as "Arrival and departure", gains those that its details imply. */
  headingTermsOf(words: readonly string[], languages: readonly Language[]): string[] {
    const terms = this.termsOf(words, languages);
    if (terms.some((term) => this.familyOf(term)?.kind === "topic")) return terms;
    return terms.flatMap((term) => {
      const topic = TOPIC_OF_HEADING.get(keyOf(term));
      return topic ? [term, `${topic}:${stemOf(term)}`] : term;
    });
  }

  familyOf(term: string): Family | undefined {
    return this.#families.get(keyOf(term));
  }

  lexiconOf(language: Language): Lexicon {
    const lexicon = this.#lexicons.get(language) ?? this.#translate(language);
    this.#lexicons.set(language, lexicon);
    return lexicon;
  }

  /** Terms give a time without saying "time": "from 3 pm", "ab 15:00", "às 14h30". */
  #clockAt(words: readonly string[], place: number): Match | undefined {
    const [clock] = CLOCK.exec(words.slice(place, place + 3).join(" ")) ?? [];
    if (clock === undefined) return undefined;
    const parts = clock.split(" ");
    return { stem: parts.join(""), family: this.#english.familyOf("time"), wordCount: parts.length };
  }

  #translate(language: Language): Lexicon {
    const { rules } = tongueOf(language);
    const lexicon = new Lexicon(language, [...rules, ...this.#ownRules]);
    for (const rule of rules) {
      const [name = "", ...phrases] = rule.phrases;
      const family = isKeyed(rule)
        ? (this.#families.get(keyFor(rule.kind, name)) ?? this.#english.familyOf(name))
        : undefined;
      apply(lexicon, family ? { ...rule, phrases } : rule, family);
    }
    for (const rule of this.#ownRules) apply(lexicon, rule, this.#joined.get(rule));
    return lexicon;
  }

  #addEnglish(rule: Rule, isOwn: boolean): void {
    const { kind, phrases } = rule;
    const known = (phrase: string): Family | undefined =>
      this.#english.familyOf(phrase) ?? (isOwn ? this.#foreignFamilyOf(phrase) : undefined);
    if (kind === "near") {
      const families = phrases.map((phrase) => known(phrase) ?? this.#newFamily("topic", phrase));
      for (const family of families) {
        for (const other of families) if (other !== family) family.neighbours.add(other);
      }
    } else if (kind === "topic" || kind === "detail") {
      // A line whose first phrase is already known adds to that phrase's family.
      const [first = ""] = phrases;
      const family = known(first);
      this.#joined.set(rule, family?.kind === kind ? family : this.#newFamily(kind, first));
    }
    apply(this.#english, rule, this.#joined.get(rule));
  }

  #foreignFamilyOf(phrase: string): Family | undefined {
    const rules = LANGUAGES.flatMap((language) => tongueOf(language).rules);
    const rule = rules.find((one) => isKeyed(one) && one.phrases.includes(phrase));
    return rule && this.#english.familyOf(rule.phrases[0] ?? "");
  }

  #newFamily(kind: Family["kind"], name: string): Family {
    const key = keyFor(kind, name);
    const family = this.#families.get(key) ?? { kind, name, key, neighbours: new Set() };
    this.#families.set(key, family);
    this.#english.add(name, family);
    return family;
  }
}

function keyFor(kind: Rule["kind"], name: string): string {
  return KEY_SIGN[kind === "topic" ? "topic" : "detail"] + name.replaceAll(" ", "_");
}

function apply(lexicon: Lexicon, { kind, phrases }: Rule, family: Family | undefined): void {
  if (kind === "same") lexicon.addSpellings(phrases);
  else if (kind === "ignore") for (const phrase of phrases) lexicon.ignore(phrase);
  else if (family) for (const phrase of phrases) lexicon.add(phrase, family);
}

function isBorrowed(word: string, { family, wordCount }: Match): boolean {
  if (!family) return false;
  if (wordCount > 1 || !/\p{L}/u.test(word)) return true;
  return tongueOf("en").known.has(word) && (word.length >= SHORTEST_LOAN || SHORT_LOANS.has(word));
}

function termOf({ stem, family }: Reading): string[] {
  if (stem === null) return [];
  return [family ? `${family.key}:${stem}` : stem];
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
