// What search knows of each language: its stems, its stop words and its hotel words.
import { stemmer as french } from "@orama/stemmers/french";
import { stemmer as german } from "@orama/stemmers/german";
import { stemmer as italian } from "@orama/stemmers/italian";
import { stemmer as portuguese } from "@orama/stemmers/portuguese";
import { stemmer as spanish } from "@orama/stemmers/spanish";
import { stemmer } from "stemmer";
import { deu, fra, ita, por, porBr, spa } from "stopword";
import { type Rule, readRules } from "./rules.ts";
import { wordsOf } from "./terms.ts";
import { ENGLISH_WORDS } from "./words/english.ts";
import { FRENCH_WORDS } from "./words/french.ts";
import { GERMAN_WORDS } from "./words/german.ts";
import { ITALIAN_WORDS } from "./words/italian.ts";
import { PORTUGUESE_WORDS } from "./words/portuguese.ts";
import { SPANISH_WORDS } from "./words/spanish.ts";

export const LANGUAGES = ["en", "de", "fr", "es", "pt", "it"] as const;
export type Language = (typeof LANGUAGES)[number];

const MAX_REMEMBERED_STEMS = 20_000;

type Stemmer = (word: string) => string;
type Respelling = readonly [RegExp, string];

interface Source {
  readonly words: string;
  readonly stopWords: readonly string[];
  readonly stem: Stemmer;
}

/** Guests leave accents out, so all words lose them. Snowball needs those of some endings back. */
function respelling(snowball: Stemmer, ...respellings: Respelling[]): Stemmer {
  return (word) => {
    const respelt = respellings.reduce((text, [from, to]) => text.replace(from, to), word);
    return wordsOf(snowball(respelt)).join("");
  };
}

const SOURCES: Readonly<Record<Language, Source>> = {
  en: { words: ENGLISH_WORDS, stopWords: [], stem: stemmer },
  de: { words: GERMAN_WORDS, stopWords: deu, stem: respelling(german, [/([aou])e/g, "$1"]) },
  fr: {
    words: FRENCH_WORDS,
    stopWords: fra,
    stem: respelling(french, [/ee(s?)$/, "ée$1"], [/(?<=.{4})ite(s?)$/, "ité$1"], [/iere(s?)$/, "ière$1"]),
  },
  es: {
    words: SPANISH_WORDS,
    stopWords: spa,
    stem: respelling(spanish, [/ion$/, "ión"], [/(?<=[aei]r)ia(n?)$/, "ía$1"]),
  },
  pt: {
    words: PORTUGUESE_WORDS,
    stopWords: [...por, ...porBr],
    stem: respelling(
      portuguese,
      [/c(?:ao|oes)$/, "ção"],
      [/oes$/, "ao"],
      [/ave(?:l|is)$/, "ável"],
      [/encia(s?)$/, "ência$1"],
      [/ns$/, "m"],
    ),
  },
  it: { words: ITALIAN_WORDS, stopWords: ita, stem: respelling(italian, [/(?<=.{4})ita$/, "ità"]) },
};

export interface Tongue {
  readonly rules: readonly Rule[];
  readonly stopWords: ReadonlySet<string>;
  /** Every word of its stop words and rules, as written. */
  readonly known: ReadonlySet<string>;
  stem(word: string): string;
}

const tongues = new Map<Language, Tongue>();

/** Read when first needed, so that the Worker's start does not pay for it. */
export function tongueOf(language: Language): Tongue {
  const tongue = tongues.get(language) ?? readTongue(language);
  tongues.set(language, tongue);
  return tongue;
}

function readTongue(language: Language): Tongue {
  const source = SOURCES[language];
  const rules = readRules(`the words of ${language}`, source.words);
  const stopWords = new Set(source.stopWords.flatMap(wordsOf));
  const listed = rules.flatMap((rule) =>
    language !== "en" && isKeyed(rule) ? rule.phrases.slice(1) : rule.phrases,
  );
  const known = new Set([...stopWords, ...listed.flatMap((phrase) => phrase.split(" "))]);
  return { rules, stopWords, known, stem: remembering(source.stem) };
}

/** Snowball is slow, and a document repeats its words. */
function remembering(stem: Stemmer): Stemmer {
  const stems = new Map<string, string>();
  return (word) => {
    if (stems.size >= MAX_REMEMBERED_STEMS) stems.clear();
    const known = stems.get(word) ?? stem(word);
    stems.set(word, known);
    return known;
  };
}

/** Outside English, such a built-in line starts with the English name of its subject. */
export function isKeyed({ kind }: Rule): boolean {
  return kind === "topic" || kind === "detail";
}

/** A text in any other language is read as English, which still finds its words as written. */
export function readAs(code: string | null): Language {
  return LANGUAGES.find((language) => language === code) ?? "en";
}
