// BM25F (Robertson, Zaragoza and Taylor, 2004), over the passages that one caller may see.
import { FIELDS, type Field, type StoredPassage } from "../documents/asset.ts";
import type { Family } from "./lexicon.ts";
import type { Subject } from "./question.ts";
import { keyOf } from "./vocabulary.ts";

const FIELD_WEIGHT: Record<Field, number> = { heading: 2, outline: 0.7, text: 1 };
/** BM25's k1 and b. */
const SATURATION = 1;
const LENGTH_EFFECT = 0.25;
/** Beside a match on any word of the subject: the bonus for the question's own word, and the worth of a weaker match. */
const OWN_WORD_WEIGHT = 0.25;
const NEIGHBOUR_WEIGHT = 0.35;
const LOOKALIKE_WEIGHT = 0.6;
/** The bonus for subjects that meet within this many terms. */
const CLOSENESS = { weight: 0.5, terms: 12 };
/** What a passage loses for each topic of its own that was not asked: accessible parking, to a question on parking. */
const UNASKED_TOPIC_COST = 0.1;
/** A hotel's passage leads the group's when it is headed by the subject. A passing mention only breaks ties. */
const OWN_DOCUMENT_WEIGHT = { headed: 1.4, mentioned: 1.05 };

export interface Rankable {
  readonly terms: StoredPassage["terms"];
  /** The topics in its heading, or in its text when it has no heading. */
  readonly topics: readonly Family[];
  /** From the hotel's own folder, not the group's. */
  readonly isOwn: boolean;
}

export interface Collection<Item extends Rankable> {
  readonly items: readonly Item[];
  /** By a term or by the key of a family. */
  holding(term: string): readonly Item[];
}

export interface Ranked<Item> {
  readonly item: Item;
  readonly score: number;
}

type Lengths = Readonly<Record<Field, number>>;

/** Every passage that touches at least one subject, best first. */
export function rank<Item extends Rankable>(
  subjects: readonly Subject[],
  collection: Collection<Item>,
): Ranked<Item>[] {
  const usualLengths = averageLengths(collection.items);
  const scores = new Map<Item, number>();
  const worths = new Map<Subject, number>();
  for (const subject of subjects) {
    const { points, worth } = scoreSubject(subject, collection, usualLengths);
    worths.set(subject, subject.weight * worth);
    for (const [item, earned] of points) scores.set(item, (scores.get(item) ?? 0) + subject.weight * earned);
  }
  return [...scores]
    .map(([item, score]) => ({
      item,
      score:
        (score + CLOSENESS.weight * closeness(item, worths)) *
        focus(item, subjects) *
        precedence(item, subjects),
    }))
    .sort((first, second) => second.score - first.score);
}

export function mentions({ terms }: Rankable, { keys }: Subject, fields: readonly Field[] = FIELDS): boolean {
  return fields.some((field) => terms[field].some((term) => isAmong(keys, term)));
}

function isAmong(keys: readonly string[], term: string): boolean {
  return keys.includes(term) || keys.includes(keyOf(term));
}

/** The worth of the subjects that meet within about a sentence, beyond the best of them. A long clause touches many by chance. */
function closeness({ terms }: Rankable, worths: ReadonlyMap<Subject, number>): number {
  const subjects = [...worths.keys()];
  const subjectOf = (term: string): Subject | undefined =>
    subjects.find(({ keys, lookalikes }) => isAmong(keys, term) || lookalikes.includes(term));
  const headed = terms.heading.flatMap((term) => subjectOf(term) ?? []);
  const met = terms.text.map(subjectOf);
  let best = 0;
  for (let place = 0; place < met.length; place++) {
    if (place > 0 && !met[place]) continue;
    const together = [...new Set([...headed, ...met.slice(place, place + CLOSENESS.terms)])].map(
      (subject) => (subject && worths.get(subject)) ?? 0,
    );
    best = Math.max(best, together.reduce((sum, worth) => sum + worth, 0) - Math.max(...together));
  }
  return best;
}

function focus({ topics }: Rankable, subjects: readonly Subject[]): number {
  const unasked = topics.filter((topic) => !subjects.some(({ family }) => family === topic));
  return 1 / (1 + UNASKED_TOPIC_COST * Math.min(unasked.length, 2));
}

function precedence(item: Rankable, subjects: readonly Subject[]): number {
  if (!item.isOwn) return 1;
  const isHeaded = subjects.some(
    (one) => one.kind !== "detail" && mentions(item, one, ["heading", "outline"]),
  );
  return OWN_DOCUMENT_WEIGHT[isHeaded ? "headed" : "mentioned"];
}

/** A subject's words count as one term, so a passage gains little by listing synonyms. */
function scoreSubject<Item extends Rankable>(
  { kind, keys, terms, lookalikes, family }: Subject,
  collection: Collection<Item>,
  usualLengths: Lengths,
): { points: Map<Item, number>; worth: number } {
  const strengthsOf = (words: readonly string[]): Map<Item, number> =>
    strengths(words, collection, usualLengths);
  const anyWord = strengthsOf(keys);
  const related = strengthsOf(family ? [...family.neighbours].map(({ key }) => key) : lookalikes);
  const rare = rarity(
    family ? anyWord.size : new Set([...anyWord.keys(), ...related.keys()]).size,
    collection.items.length,
  );
  // A topic stays the point of a question even when the hotel has much to say on it.
  const worth = kind === "topic" ? Math.sqrt(rare) : rare;

  const points = new Map<Item, number>();
  for (const [item, strength] of related)
    points.set(item, (family ? NEIGHBOUR_WEIGHT : LOOKALIKE_WEIGHT) * strength * worth);
  for (const [item, strength] of anyWord) points.set(item, strength * worth);
  for (const term of new Set(terms)) {
    const ownWord = strengthsOf([term]);
    const bonus = OWN_WORD_WEIGHT * rarity(ownWord.size, collection.items.length);
    for (const [item, strength] of ownWord) points.set(item, (points.get(item) ?? 0) + bonus * strength);
  }
  return { points, worth };
}

/** BM25's inverse document frequency, scaled so that a term of one passage is worth 1. */
function rarity(holders: number, total: number): number {
  const inverse = (count: number): number => Math.log(1 + (total - count + 0.5) / (count + 0.5));
  return inverse(Math.max(holders, 1)) / inverse(1);
}

/** How strongly each passage speaks of any of the words, above 0 and below 1. */
function strengths<Item extends Rankable>(
  words: readonly string[],
  collection: Collection<Item>,
  usualLengths: Lengths,
): Map<Item, number> {
  const found = new Map<Item, number>();
  for (const item of new Set(words.flatMap((word) => collection.holding(word)))) {
    const count = frequency(words, item, usualLengths);
    if (count > 0) found.set(item, count / (SATURATION + count));
  }
  return found;
}

function frequency(words: readonly string[], { terms }: Rankable, usualLengths: Lengths): number {
  let total = 0;
  for (const field of FIELDS) {
    const count = terms[field].filter((term) => isAmong(words, term)).length;
    const length = 1 - LENGTH_EFFECT + (LENGTH_EFFECT * terms[field].length) / usualLengths[field];
    total += (FIELD_WEIGHT[field] * count) / length;
  }
  return total;
}

function averageLengths(items: readonly Rankable[]): Lengths {
  const average = (field: Field): number =>
    items.reduce((sum, { terms }) => sum + terms[field].length, 0) / items.length || 1;
  return { heading: average("heading"), outline: average("outline"), text: average("text") };
}
