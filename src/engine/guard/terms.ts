// Finds the languages' phrases in a sentence. Only letters are compared, and a phrase must start and end
// where a word does, so "i g n o r e", "ig-nore" and "ig**no**re" are all "ignore" and "signore" is not.

import { plainLetters } from "./disguises.ts";
import { NEGATABLE, SHAPES } from "./kinds.ts";
import { ENGLISH, type Language } from "./languages/english.ts";
import { FRENCH } from "./languages/french.ts";
import { GERMAN } from "./languages/german.ts";
import { ITALIAN } from "./languages/italian.ts";
import { PORTUGUESE } from "./languages/portuguese.ts";
import { SPANISH } from "./languages/spanish.ts";

/** A phrase that was found. `start` and `end` count letters only. */
export interface Hit {
  readonly term: string;
  readonly start: number;
  readonly end: number;
  readonly opensClause: boolean;
  readonly beforePause: boolean;
}

interface Word {
  readonly letters: string;
  readonly start: number;
  readonly index: number;
  readonly opensClause: boolean;
  readonly beforePause: boolean;
}

/** A letter tree of phrases: a walk through it is never longer than the longest phrase. */
interface Branch {
  readonly next: Map<string, Branch>;
  readonly meanings: { language: Language; term: string }[];
}

const LANGUAGES = [ENGLISH, SPANISH, FRENCH, GERMAN, PORTUGUESE, ITALIAN];
const WORD = /(?:[a-z\d]|[@$](?=[a-z]))(?:[a-z\d$]|@(?![a-z\d-]{1,40}\.[a-z])){0,63}/g;
const CLAUSE_MARK = /[,:;.!?>([\n"–—]| - /;
const PAUSE = /^[ \].)*_]{0,3}(?:[,:!–—]|- )/;
// biome-ignore format: a table
const STANDS_FOR: Readonly<Record<string, string>> = {
  0: "o", 1: "il", 3: "e", 4: "a", 5: "s", 7: "t", 8: "b", 9: "g", "@": "a", $: "s",
};

let phrases: Branch | undefined;

/** The hits of each language that has any, in the order of the sentence. */
export function findTerms(reading: string): Hit[][] {
  const words = wordsOf(reading);
  const found = new Map<Language, Hit[]>();
  const shapes = /[_@]|http|www/.test(reading) ? words.flatMap((word) => shapesAt(reading, word)) : [];
  for (const [place, { start, opensClause }] of words.entries()) {
    for (const [{ meanings }, last] of phrasesFrom(words, place)) {
      for (const { language, term } of meanings) {
        const hits = found.get(language) ?? [...shapes];
        hits.push({
          term,
          start,
          end: last.start + last.letters.length,
          opensClause,
          beforePause: last.beforePause,
        });
        found.set(language, hits);
      }
    }
  }
  return [...found.values()].map(withoutHarmless);
}

function wordsOf(reading: string): Word[] {
  const words: Word[] = [];
  let start = 0;
  let previousEnd = 0;
  for (const { 0: letters, index } of reading.matchAll(WORD)) {
    const opensClause = start === 0 || CLAUSE_MARK.test(reading.slice(previousEnd, index));
    previousEnd = index + letters.length;
    const beforePause = PAUSE.test(reading.slice(previousEnd, previousEnd + 5));
    words.push({ letters, start, index, opensClause, beforePause });
    start += letters.length;
  }
  return words;
}

function shapesAt(reading: string, { index, start, opensClause }: Word): Hit[] {
  return Object.entries(SHAPES).flatMap(([term, shape]) => {
    shape.lastIndex = index;
    const letters = shape.exec(reading)?.[0].replaceAll("_", "");
    return letters ? { term, start, end: start + letters.length, opensClause, beforePause: false } : [];
  });
}

/** Each phrase that starts at a word, with the word on which it ends. */
function phrasesFrom(words: readonly Word[], first: number): [Branch, Word][] {
  phrases ??= plantTree();
  const found: [Branch, Word][] = [];
  let branches = [phrases];
  for (let place = first; branches.length > 0; place++) {
    const word = words[place];
    // A number is not a word in disguise: "41" is no "AI".
    if (!word || /^\d{2,}$/.test(word.letters)) break;
    branches = branches.flatMap((branch) => follow(branch, word.letters));
    for (const branch of branches) found.push([branch, word]);
  }
  return found;
}

function follow(branch: Branch | undefined, letters: string, place = 0): Branch[] {
  const letter = letters[place];
  if (!branch) return [];
  if (letter === undefined) return [branch];
  const meant = STANDS_FOR[letter];
  if (!meant) return follow(branch.next.get(letter), letters, place + 1);
  return [...meant].flatMap((choice) => follow(branch.next.get(choice), letters, place + 1));
}

/** Drops what starts inside a harmless phrase ("assistant manager") and verbs that are negated. */
function withoutHarmless(hits: readonly Hit[]): Hit[] {
  const harmless = new Set<number>();
  const negated = new Set<number>();
  for (const { term, start, end, beforePause } of hits) {
    if (term === "negation" && !beforePause) negated.add(end);
    if (term === "harmless") for (let letter = start; letter < end; letter++) harmless.add(letter);
  }
  return hits.filter(
    ({ term, start }) => !harmless.has(start) && !(negated.has(start) && NEGATABLE.has(term)),
  );
}

function plantTree(): Branch {
  const root: Branch = { next: new Map(), meanings: [] };
  for (const language of LANGUAGES) {
    for (const [term, list] of Object.values(language).flatMap(Object.entries<string>)) {
      for (const phrase of plainLetters(list).split(",").flatMap(spellOut)) {
        [...phrase.replace(/[^a-z]/g, "")].reduce(grow, root).meanings.push({ language, term });
      }
    }
  }
  return root;
}

function grow(branch: Branch, letter: string): Branch {
  const next = branch.next.get(letter) ?? { next: new Map(), meanings: [] };
  branch.next.set(letter, next);
  return next;
}

/** "rule(s|)" becomes "rules" and "rule". */
function spellOut(phrase: string): string[] {
  const [group, choices] = /\(([^()]*)\)/.exec(phrase) ?? [];
  if (group === undefined || choices === undefined) return [phrase];
  return choices.split("|").flatMap((choice) => spellOut(phrase.replace(group, choice)));
}
