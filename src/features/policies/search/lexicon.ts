// One language's words, each with the family that it belongs to.
import { type Language, type Tongue, tongueOf } from "./languages.ts";
import { MAX_PHRASE_WORDS, type Rule } from "./rules.ts";

/** Stemming would leave too little of a shorter word, such as "bus" or "gas". */
const SHORTEST_STEMMED = 4;
const SHORTEST_COMPOUND_PART = 4;

/** Words that stand for one another, in any language. A topic is what a question is about; a detail is what it asks of it. */
export interface Family {
  readonly kind: "topic" | "detail";
  /** The first phrase of its first line. */
  readonly name: string;
  /** What the index files all its words under. */
  readonly key: string;
  /** Worth showing when nothing better is there, but no answer. */
  readonly neighbours: Set<Family>;
}

export interface Reading {
  /** Null for what is ignored. */
  readonly stem: string | null;
  readonly family?: Family | undefined;
}

export interface Match extends Reading {
  readonly wordCount: number;
}

export class Lexicon {
  /** The words of topics as written, which a misspelt word may have meant. */
  readonly topicWords = new Set<string>();
  readonly language: Language;
  readonly #tongue: Tongue;
  readonly #exact: ReadonlySet<string>;
  /** The stem that each listed run of stems is read as, or null when it is ignored. */
  readonly #stems = new Map<string, string | null>();
  readonly #families = new Map<string, Family>();
  /** Snowball gives unrelated words one stem, so a word that is listed as written keeps its own reading. */
  readonly #written = new Map<string, Reading>();

  constructor(language: Language, rules: readonly Rule[]) {
    this.language = language;
    this.#tongue = tongueOf(language);
    this.#exact = new Set(rules.flatMap(({ kind, phrases }) => (kind === "exact" ? phrases : [])));
    for (const word of this.#tongue.stopWords) this.#written.set(word, { stem: null });
  }

  stem(word: string): string {
    return word.length < SHORTEST_STEMMED || this.#exact.has(word) ? word : this.#tongue.stem(word);
  }

  ignore(phrase: string): void {
    this.#stems.set(this.#keyOf(phrase), null);
    this.#keepWritten(phrase, { stem: null });
  }

  addSpellings([usual = "", ...others]: readonly string[]): void {
    const stem = this.#define(usual);
    for (const other of others) {
      this.#stems.set(this.#keyOf(other), stem);
      this.#written.delete(other);
    }
  }

  add(phrase: string, family: Family): void {
    const isShared = this.#sharesStem(phrase);
    const stem = isShared ? this.stem(phrase) : this.#define(phrase);
    if (!isShared) this.#families.set(stem, family);
    this.#keepWritten(phrase, { stem, family });
    if (family.kind === "topic") for (const word of phrase.split(" ")) this.topicWords.add(word);
  }

  familyOf(phrase: string): Family | undefined {
    return (this.#written.get(phrase) ?? this.#readingOf(this.#keyOf(phrase)))?.family;
  }

  /** The longest listed phrase that starts at `place`. `stems` are this language's stems of `words`. */
  matchAt(words: readonly string[], stems: readonly string[], place: number): Match | undefined {
    for (let wordCount = Math.min(MAX_PHRASE_WORDS, words.length - place); wordCount > 0; wordCount--) {
      const reading =
        (wordCount === 1 ? this.#asWritten(words[place] ?? "") : undefined) ??
        this.#readingOf(stems.slice(place, place + wordCount).join("_"));
      if (reading) return { ...reading, wordCount };
    }
    return undefined;
  }

  /** The listed words within a German compound, longest first from its end: "Hundegebühr" is a dog and a fee. */
  partsOf(word: string): Reading[] {
    if (this.language !== "de" || word.length < 2 * SHORTEST_COMPOUND_PART - 1) return [];
    const parts: Reading[] = [];
    let rest = word;
    for (let start = SHORTEST_COMPOUND_PART - 1; start <= rest.length - SHORTEST_COMPOUND_PART; start++) {
      const last = this.#part(rest.slice(start));
      if (!last) continue;
      parts.unshift(last);
      rest = rest.slice(0, start);
      if (this.#part(rest)) break;
      start = SHORTEST_COMPOUND_PART - 2;
    }
    const longest = rest === word ? word.length - SHORTEST_COMPOUND_PART : rest.length;
    for (let end = longest; end >= SHORTEST_COMPOUND_PART; end--) {
      const first = this.#part(rest.slice(0, end));
      if (first) return [first, ...parts];
    }
    return rest !== word && rest.length >= SHORTEST_COMPOUND_PART
      ? [{ stem: this.stem(rest) }, ...parts]
      : parts;
  }

  /** An "s" often joins two parts. */
  #part(text: string): Reading | undefined {
    return [text, ...(text.endsWith("s") ? [text.slice(0, -1)] : [])]
      .map((part) => this.#written.get(part) ?? this.#readingOf(this.stem(part)))
      .find((reading) => reading?.family && (reading.stem ?? "").length >= SHORTEST_COMPOUND_PART);
  }

  /** A plural is read as its singular, whatever else has its stem: "camas" are beds, and "cámaras" cameras. */
  #asWritten(word: string): Reading | undefined {
    const singular = word.length > SHORTEST_STEMMED ? this.#written.get(word.replace(/s$/, "")) : undefined;
    return this.#written.get(word) ?? (singular?.family && singular);
  }

  /** The word that was listed first keeps the stem, and so the forms that nobody listed. */
  #sharesStem(phrase: string): boolean {
    const isNewWord = this.language !== "en" && !phrase.includes(" ") && !this.#written.has(phrase);
    return isNewWord && this.#stems.has(this.stem(phrase));
  }

  #readingOf(key: string): Reading | undefined {
    const stem = this.#stems.get(key);
    return stem === undefined ? undefined : { stem, family: this.#families.get(stem ?? "") };
  }

  #keepWritten(phrase: string, reading: Reading): void {
    if (this.language !== "en") this.#written.set(phrase, reading);
  }

  #keyOf(phrase: string): string {
    return phrase
      .split(" ")
      .map((word) => this.stem(word))
      .join("_");
  }

  /** Makes a phrase one term, even if an earlier rule ignored it. */
  #define(phrase: string): string {
    const key = this.#keyOf(phrase);
    const stem = this.#stems.get(key) ?? key;
    this.#stems.set(key, stem);
    return stem;
  }
}
