import type { Index } from "flexsearch";
import {
  newTermIndex,
  type PolicyAsset,
  type StoredDocument,
  type StoredPassage,
  type StoredShelf,
} from "../documents/asset.ts";
import { subjectsOf, withoutName } from "./question.ts";
import { type Collection, covers, type Rankable, rank } from "./ranking.ts";
import { wordsOf } from "./terms.ts";
import { type Vocabulary, vocabularyWith } from "./vocabulary.ts";

export type Passage = Omit<StoredPassage, "terms"> &
  Pick<StoredDocument, "sourceFile" | "version" | "lastUpdated">;

export interface PolicyQuery extends Reader {
  readonly question: string;
}

export interface Reader {
  readonly propertyId: string;
  readonly propertyName: string;
  /** Staff also see the guests' documents. */
  readonly audience: "guest" | "staff";
  /** The hotel's date, for documents with effective dates. */
  readonly today: string;
}

export interface PolicyAnswer {
  /** Best first. */
  readonly passages: readonly Passage[];
  readonly confident: boolean;
}

interface Entry extends Rankable {
  readonly document: StoredDocument;
  readonly passage: StoredPassage;
}

class Shelf {
  /** Empty on the group's shelf. */
  readonly hotelName: string;
  readonly entries: readonly Entry[];
  readonly #index: Index = newTermIndex();

  constructor({ propertyId, documents, index }: StoredShelf, vocabulary: Vocabulary, hotelName: string) {
    const nameTerms = vocabulary.termsOf(wordsOf(hotelName));
    this.hotelName = hotelName;
    this.entries = documents.flatMap((document) =>
      document.passages.map((passage) => ({
        document,
        passage,
        isOwn: propertyId !== null,
        ...contentOf(passage, nameTerms, vocabulary),
      })),
    );
    for (const [key, data] of Object.entries(index)) this.#index.import(key, data);
  }

  holding(term: string): Entry[] {
    const ids = this.#index.search(term, { limit: this.entries.length });
    return ids.flatMap((id) => this.entries[Number(id)] ?? []);
  }
}

/** The build does not know a hotel's name, so it is taken out of the passages here. */
function contentOf(
  passage: StoredPassage,
  nameTerms: readonly string[],
  vocabulary: Vocabulary,
): Pick<Rankable, "terms" | "topics"> {
  const terms = {
    heading: withoutName(passage.terms.heading, nameTerms),
    outline: withoutName(passage.terms.outline, nameTerms),
    text: withoutName(passage.terms.text, nameTerms),
  };
  const leading = terms.heading.length > 0 ? terms.heading : terms.text;
  const families = new Set(leading.flatMap((term) => vocabulary.familyOf(term) ?? []));
  return { terms, topics: [...families].filter(({ kind }) => kind === "topic") };
}

/** Searches a prebuilt asset. A hotel's index is imported when it is first asked. */
export class GroupIndex {
  readonly #asset: PolicyAsset;
  readonly #vocabulary: Vocabulary;
  readonly #opened = new Map<StoredShelf, Shelf>();

  constructor(asset: PolicyAsset) {
    this.#asset = asset;
    this.#vocabulary = vocabularyWith(asset.rules);
  }

  search(query: PolicyQuery): PolicyAnswer {
    const collection = this.#visibleTo(query);
    const subjects = subjectsOf(query.question, {
      vocabulary: this.#vocabulary,
      hotelName: query.propertyName,
      isWritten: (term) => collection.holding(term).length > 0,
    });
    const ranked = rank(subjects, collection);
    return { passages: ranked.map(quote), confident: ranked[0] !== undefined && covers(ranked[0], subjects) };
  }

  languages(reader: Reader): string[] {
    const documents = this.#shelvesAt(reader).flatMap((shelf) => shelf.documents);
    return [
      ...new Set(documents.flatMap((document) => (applies(document, reader) && document.language) || [])),
    ];
  }

  #shelvesAt(reader: Reader): StoredShelf[] {
    return this.#asset.shelves.filter(
      ({ propertyId }) => propertyId === null || propertyId === reader.propertyId,
    );
  }

  /** Ranking sees nothing else, so a hidden document cannot even change the order of the results. */
  #visibleTo(query: PolicyQuery): Collection<Entry> {
    const shelves = this.#shelvesAt(query).map((stored) =>
      this.#open(stored, stored.propertyId === null ? "" : query.propertyName),
    );
    const isVisible = ({ document }: Entry): boolean => applies(document, query);
    return {
      items: shelves.flatMap((shelf) => shelf.entries).filter(isVisible),
      holding: (term) => shelves.flatMap((shelf) => shelf.holding(term)).filter(isVisible),
    };
  }

  #open(stored: StoredShelf, hotelName: string): Shelf {
    const opened = this.#opened.get(stored);
    const shelf = opened?.hotelName === hotelName ? opened : new Shelf(stored, this.#vocabulary, hotelName);
    this.#opened.set(stored, shelf);
    return shelf;
  }
}

function applies(document: StoredDocument, { audience, today }: Reader): boolean {
  const isInEffect = (document.effectiveFrom ?? today) <= today && today <= (document.effectiveTo ?? today);
  return isInEffect && (audience === "staff" || document.audience === "guest");
}

function quote({ passage, document }: Entry): Passage {
  const { sourceFile, version, lastUpdated } = document;
  return { text: passage.text, heading: passage.heading, sourceFile, version, lastUpdated };
}
