// Recognises a guest in any text by keyed hashes alone, so that it still works once their name is gone.
import { sha256 } from "../../kernel/hashing.ts";
import { plainWords } from "../../kernel/words.ts";
import { ERASED } from "../store/erasure.ts";

/** One way in which a guest can be named. */
export interface Mention {
  readonly mark: string;
  /** Lower-case ASCII that a text with it holds, phone separators aside, so that SQL can narrow a search. */
  readonly clue: string;
}

export interface Particulars {
  readonly name: string | null;
  readonly email: string | null;
  readonly phone?: string | null;
}

/** A stretch of a text that could name someone, and its one spelling. */
interface Span {
  readonly start: number;
  readonly end: number;
  readonly form: string;
}

/** Up to `most` units in a row, with only `gap` between them. */
interface Spelling {
  readonly unit: RegExp;
  readonly gap: RegExp;
  readonly most: number;
  read(unit: string): string;
  /** undefined where they are too few to name anyone. */
  formOf(units: string[]): string | undefined;
}

export const PHONE_SEPARATORS: readonly string[] = [" ", "\u00a0", "-", ".", "(", ")", "/"];

const MARK_LENGTH = 16;
/** A longer name is known by its overlapping parts. */
const MAX_NAME_WORDS = 4;
const MAX_NAME_CHARACTERS = 8;
const MIN_PHONE_DIGITS = 7;
const MAX_PHONE_GROUPS = 15;
/** How long a number usually is without its country code. */
const NATIONAL_LENGTHS = [10, 9];

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;

const SPELLINGS: readonly Spelling[] = [
  {
    unit: /(?<![\p{L}\d_+-][.']?)[\p{L}\d_+-]+(?:[.'][\p{L}\d_+-]+)*@[\p{L}\d_-]+(?:\.[\p{L}\d_-]+)*/gu,
    gap: /^$/,
    most: 1,
    read: (email) => email.toLowerCase(),
    formOf: ([email]) => email,
  },
  {
    unit: WORD,
    gap: /^[\s,.'’/-]+$/,
    most: MAX_NAME_WORDS,
    read: folded,
    formOf: (words) => (words.length > 1 ? inAnyOrder(words) : undefined),
  },
  {
    unit: UNSPACED,
    gap: /^$/,
    most: MAX_NAME_CHARACTERS,
    read: String,
    formOf: (characters) => (characters.length > 1 ? characters.join("") : undefined),
  },
  {
    unit: /[+(]{0,2}\d+/g,
    gap: /^[ \u00a0.()/-]{0,3}$/,
    most: MAX_PHONE_GROUPS,
    read: (digits) => digits.replace(/\D/g, ""),
    formOf: (groups) => formsOfPhone(groups.join(""))[0],
  },
];

/** Makes and finds marks under one group's key. */
export class Marker {
  readonly #hashKey: string;

  constructor(hashKey: string) {
    this.#hashKey = hashKey;
  }

  /** Not an HMAC, which costs several times as much: an import marks every few words of its text. */
  markOf(form: string): string {
    return sha256(`${this.#hashKey} erased ${form}`).slice(0, MARK_LENGTH);
  }

  mentionsOf({ name, email, phone }: Particulars): Mention[] {
    const marked = (forms: string[], clue: string): Mention[] =>
      forms.map((form) => ({ mark: this.markOf(form), clue }));
    const numbers = (phone ?? "").split(/[,;a-z]+/i).map((number) => number.replace(/\D/g, ""));
    return [
      ...(email ? marked([email], clueIn(email)) : []),
      ...(name ? marked(formsOfName(name), clueIn(name)) : []),
      ...numbers.flatMap((digits) => marked(formsOfPhone(digits), digits.slice(-MIN_PHONE_DIGITS))),
    ];
  }

  /** The mark of everything in a text that could name someone. */
  marksIn(text: string): string[] {
    return spansIn(text).map(({ form }) => this.markOf(form));
  }

  redact(text: string, isErased: (mark: string) => boolean): string {
    const found = spansIn(text).filter(({ form }) => isErased(this.markOf(form)));
    let [redacted, at] = ["", 0];
    for (const { start, end } of found.sort((a, b) => a.start - b.start)) {
      if (start >= at) redacted += text.slice(at, start) + ERASED;
      at = Math.max(at, end);
    }
    return redacted + text.slice(at);
  }
}

/** One word alone is too many other people's name too. */
function formsOfName(name: string): string[] {
  const characters = name.match(UNSPACED) ?? [];
  if (characters.length > 1 && characters.join("") === name)
    return partsOf(characters, MAX_NAME_CHARACTERS).map((part) => part.join(""));
  const words = (name.match(WORD) ?? []).map(folded);
  return words.length < 2 ? [] : partsOf(words, MAX_NAME_WORDS).map(inAnyOrder);
}

/** They wrap around, as the family name may come first or last. */
function partsOf(units: string[], most: number): string[][] {
  if (units.length <= most) return [units];
  return units.map((_, first) => [...units, ...units].slice(first, first + most));
}

function formsOfPhone(digits: string): string[] {
  if (digits.length < MIN_PHONE_DIGITS) return [];
  return [digits, ...NATIONAL_LENGTHS.map((length) => digits.slice(-length))].map(withoutPrefix);
}

function spansIn(text: string): Span[] {
  return SPELLINGS.flatMap(({ unit, gap, most, read, formOf }) => {
    const units = [...text.matchAll(unit)].map(({ 0: match, index }) => ({
      start: index,
      end: index + match.length,
      form: read(match),
    }));
    return units.flatMap(({ start }, first) => {
      const spans: Span[] = [];
      const forms: string[] = [];
      let end = start;
      for (const next of units.slice(first, first + most)) {
        if (forms.length > 0 && !gap.test(text.slice(end, next.start))) break;
        end = next.end;
        forms.push(next.form);
        const form = formOf(forms);
        if (form !== undefined) spans.push({ start, end, form });
      }
      return spans;
    });
  });
}

function folded(word: string): string {
  return plainWords(word).join("");
}

function inAnyOrder(words: string[]): string {
  return words.toSorted().join(" ");
}

function withoutPrefix(digits: string): string {
  return digits.replace(/^0{1,2}/, "");
}

/** SQLite knows the case of ASCII letters only. */
function clueIn(text: string): string {
  const runs = text.match(/[A-Za-z0-9]+/g) ?? [];
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest), "").toLowerCase();
}
