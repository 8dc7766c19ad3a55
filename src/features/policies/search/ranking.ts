// BM25F (Robertson, Zaragoza and Taylor, 2004), over the passages that one caller may see.
import { FIELDS, type Field, type StoredPassage } from "../documents/asset.ts";
import type { Subject } from "./question.ts";
import type { Family } from "./vocabulary.ts";

const FIELD_WEIGHT: Record<Field, number> = { heading: 2, outline: 0.7, text: 1 };
/** BM25's k1 and b. */
const SATURATION = 0.8;
const LENGTH_EFFECT = 0.25;
/** Beside a match on any word of the subject: the bonus for the question's own word, and a neighbour's worth. */
const OWN_WORD_WEIGHT = 0.25;
const NEIGHBOUR_WEIGHT = 0.35;
/** What a passage loses for each topic of its own that was not asked: accessible parking, to a question on parking. */
const UNASKED_TOPIC_COST = 0.15;
/** A hotel's passage leads the group's when it is headed by the subject. A passing mention only breaks ties. */
const OWN_DOCUMENT_WEIGHT = { headed: 1.4, mentioned: 1.05 };
/** How much each kind of subject counts towards coverage, on top of its weight. */
const COVERAGE_WEIGHT: Record<Subject["kind"], number> = { topic: 1, detail: 0.3, word: 0.7 };
const CONFIDENT_COVERAGE = 0.45;

export interface Rankable {
  readonly terms: StoredPassage["terms"];
  /** The topics in its heading, or in its text when it has no heading. */
  readonly topics: readonly Family[];
  /** From the hotel's own folder, not the group's. */
  readonly isOwn: boolean;
}

export interface Collection<Item extends Rankable> {
  readonly items: readonly Item[];
  holding(term: string): readonly Item[];
}

type Lengths = Readonly<Record<Field, number>>;

/** Every passage that touches at least one subject, best first. */
export function rank<Item extends Rankable>(
  subjects: readonly Subject[],
  collection: Collection<Item>,
): Item[] {
  const usualLengths = averageLengths(collection.items);
  const scores = new Map<Item, number>();
  for (const subject of subjects) {
    for (const [item, points] of scoreSubject(subject, collection, usualLengths)) {
      scores.set(item, (scores.get(item) ?? 0) + subject.weight * points);
    }
  }
  return [...scores]
    .map(([item, score]) => ({ item, score: score * focus(item, subjects) * precedence(item, subjects) }))
    .sort((first, second) => second.score - first.score)
    .map(({ item }) => item);
}

/** Whether a passage speaks of what was asked. A shared detail, such as a fee or a time, is never enough. */
export function covers(item: Rankable, subjects: readonly Subject[]): boolean {
  const covered = subjects.filter((subject) => mentions(item, subject, FIELDS));
  const mainKind = (["topic", "word"] as const).find((kind) => subjects.some((one) => one.kind === kind));
  if (mainKind && !covered.some(({ kind }) => kind === mainKind)) return false;
  return totalWeight(covered) >= CONFIDENT_COVERAGE * totalWeight(subjects);
}

function totalWeight(subjects: readonly Subject[]): number {
  return subjects.reduce((sum, { kind, weight }) => sum + weight * COVERAGE_WEIGHT[kind], 0);
}

function mentions({ terms }: Rankable, subject: Subject, fields: readonly Field[]): boolean {
  const isMeant = (term: string): boolean => subject.family?.terms.has(term) ?? subject.terms.includes(term);
  return fields.some((field) => terms[field].some(isMeant));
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
  { kind, terms, family }: Subject,
  collection: Collection<Item>,
  usualLengths: Lengths,
): Map<Item, number> {
  const strengthsOf = (words: Iterable<string>): Map<Item, number> =>
    strengths(new Set(words), collection, usualLengths);
  const anyWord = strengthsOf(family?.terms ?? terms);
  const neighbouring = strengthsOf([...(family?.neighbours ?? [])].flatMap((other) => [...other.terms]));
  // A topic is no less the point of a question because the hotel has much to say on it.
  const worth = kind === "topic" ? 1 : rarity(anyWord.size, collection.items.length);

  const points = new Map<Item, number>();
  for (const [item, strength] of neighbouring) points.set(item, NEIGHBOUR_WEIGHT * strength * worth);
  for (const [item, strength] of anyWord) points.set(item, strength * worth);
  for (const term of new Set(terms)) {
    const ownWord = strengthsOf([term]);
    const bonus = OWN_WORD_WEIGHT * rarity(ownWord.size, collection.items.length);
    for (const [item, strength] of ownWord) points.set(item, (points.get(item) ?? 0) + bonus * strength);
  }
  return points;
}

/** BM25's inverse document frequency, scaled so that a term of one passage is worth 1. */
function rarity(holders: number, total: number): number {
  const inverse = (count: number): number => Math.log(1 + (total - count + 0.5) / (count + 0.5));
  return inverse(Math.max(holders, 1)) / inverse(1);
}

/** How strongly each passage speaks of any of the words, above 0 and below 1. */
function strengths<Item extends Rankable>(
  words: ReadonlySet<string>,
  collection: Collection<Item>,
  usualLengths: Lengths,
): Map<Item, number> {
  const found = new Map<Item, number>();
  for (const item of new Set([...words].flatMap((word) => collection.holding(word)))) {
    const count = frequency(words, item, usualLengths);
    if (count > 0) found.set(item, count / (SATURATION + count));
  }
  return found;
}

function frequency(words: ReadonlySet<string>, { terms }: Rankable, usualLengths: Lengths): number {
  let total = 0;
  for (const field of FIELDS) {
    const count = terms[field].filter((term) => words.has(term)).length;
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
