// BM25F (Robertson, Zaragoza and Taylor, 2004), over the passages that one caller may see.
import { FIELDS, type Field, type StoredPassage } from "./asset.ts";
import type { Subject } from "./terms.ts";

const FIELD_WEIGHT: Record<Field, number> = { heading: 3, outline: 0.7, text: 1 };
/** BM25's k1 and b. */
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.6;
const RELATED_WORD_WEIGHT = 0.7;
const OWN_DOCUMENT_WEIGHT = 1.3;

export interface Rankable {
  readonly passage: StoredPassage;
  /** From the hotel's own folder, not the group's. */
  readonly isOwn: boolean;
}

export interface Collection<Item extends Rankable> {
  readonly items: readonly Item[];
  holding(term: string): readonly Item[];
}

export interface Ranked<Item> {
  readonly item: Item;
  readonly score: number;
  /** The share of the question's subjects that the passage speaks of, from 0 to 1. */
  readonly coverage: number;
}

type Lengths = Readonly<Record<Field, number>>;

/** Every passage that speaks of at least one subject, best first. */
export function rank<Item extends Rankable>(
  subjects: readonly Subject[],
  collection: Collection<Item>,
): Ranked<Item>[] {
  const usualLengths = averageLengths(collection.items);
  const ranked = new Map<Item, Ranked<Item>>();
  for (const subject of subjects) {
    for (const [item, points] of scoreSubject(subject, collection, usualLengths)) {
      const { score, coverage } = ranked.get(item) ?? { score: 0, coverage: 0 };
      ranked.set(item, {
        item,
        score: score + points * (item.isOwn ? OWN_DOCUMENT_WEIGHT : 1),
        coverage: coverage + 1 / subjects.length,
      });
    }
  }
  return [...ranked.values()].sort((first, second) => second.score - first.score);
}

/** A subject's words count as one term, so a passage gains little by listing synonyms. */
function scoreSubject<Item extends Rankable>(
  { term, related }: Subject,
  collection: Collection<Item>,
  usualLengths: Lengths,
): Map<Item, number> {
  const frequencies = new Map<Item, number>();
  for (const word of [term, ...related]) {
    const weight = word === term ? 1 : RELATED_WORD_WEIGHT;
    for (const item of collection.holding(word)) {
      frequencies.set(
        item,
        (frequencies.get(item) ?? 0) + weight * frequency(word, item.passage, usualLengths),
      );
    }
  }
  const rarity = Math.log(1 + (collection.items.length - frequencies.size + 0.5) / (frequencies.size + 0.5));
  return new Map([...frequencies].map(([item, count]) => [item, (rarity * count) / (SATURATION + count)]));
}

function frequency(word: string, { terms }: StoredPassage, usualLengths: Lengths): number {
  let total = 0;
  for (const field of FIELDS) {
    const count = terms[field].filter((term) => term === word).length;
    const length = 1 - LENGTH_EFFECT + (LENGTH_EFFECT * terms[field].length) / usualLengths[field];
    total += (FIELD_WEIGHT[field] * count) / length;
  }
  return total;
}

function averageLengths(items: readonly Rankable[]): Lengths {
  const average = (field: Field): number =>
    items.reduce((sum, { passage }) => sum + passage.terms[field].length, 0) / items.length || 1;
  return { heading: average("heading"), outline: average("outline"), text: average("text") };
}
