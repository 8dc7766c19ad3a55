import type { Index } from "flexsearch";
import { newTermIndex, type PolicyAsset, type StoredDocument, type StoredShelf } from "./asset.ts";
import { type Collection, type Rankable, rank } from "./ranking.ts";
import type { Passage, PolicyAnswer, PolicyIndex, PolicyQuery } from "./search.ts";
import { subjectsOf } from "./terms.ts";

/** The best passage must speak of at least this share of the question. */
const CONFIDENT_COVERAGE = 0.5;

interface Entry extends Rankable {
  readonly document: StoredDocument;
}

class Shelf {
  readonly entries: readonly Entry[];
  readonly #index: Index = newTermIndex();

  constructor({ propertyId, documents, index }: StoredShelf) {
    this.entries = documents.flatMap((document) =>
      document.passages.map((passage) => ({ document, passage, isOwn: propertyId !== null })),
    );
    for (const [key, data] of Object.entries(index)) this.#index.import(key, data);
  }

  holding(term: string): Entry[] {
    const ids = this.#index.search(term, { limit: this.entries.length });
    return ids.flatMap((id) => this.entries[Number(id)] ?? []);
  }
}

/** Searches a prebuilt asset. A hotel's index is imported when it is first asked. */
export class GroupIndex implements PolicyIndex {
  readonly #asset: PolicyAsset;
  readonly #opened = new Map<StoredShelf, Shelf>();

  constructor(asset: PolicyAsset) {
    this.#asset = asset;
  }

  search(query: PolicyQuery): PolicyAnswer {
    const ranked = rank(subjectsOf(query.question, query.propertyName), this.#visibleTo(query));
    return {
      passages: ranked.map(({ item }) => quote(item)),
      confident: (ranked[0]?.coverage ?? 0) >= CONFIDENT_COVERAGE,
    };
  }

  /** Ranking sees nothing else, so a hidden document cannot even change the order of the results. */
  #visibleTo(query: PolicyQuery): Collection<Entry> {
    const shelves = this.#asset.shelves
      .filter(({ propertyId }) => propertyId === null || propertyId === query.propertyId)
      .map((stored) => this.#open(stored));
    const isVisible = ({ document }: Entry): boolean => applies(document, query);
    return {
      items: shelves.flatMap((shelf) => shelf.entries).filter(isVisible),
      holding: (term) => shelves.flatMap((shelf) => shelf.holding(term)).filter(isVisible),
    };
  }

  #open(stored: StoredShelf): Shelf {
    const shelf = this.#opened.get(stored) ?? new Shelf(stored);
    this.#opened.set(stored, shelf);
    return shelf;
  }
}

function applies(document: StoredDocument, { audience, today }: PolicyQuery): boolean {
  const isInEffect = (document.effectiveFrom ?? today) <= today && today <= (document.effectiveTo ?? today);
  return isInEffect && (audience === "staff" || document.audience === "guest");
}

function quote({ passage, document }: Entry): Passage {
  const { sourceFile, version, lastUpdated } = document;
  return { text: passage.text, heading: passage.heading, sourceFile, version, lastUpdated };
}
