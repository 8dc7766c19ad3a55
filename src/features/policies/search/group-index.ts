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
import { type Rule, type Vocabulary, vocabularyWith } from "./vocabulary.ts";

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
  /** The vocabulary's names for what was asked about, and never the asker's own words. */
  readonly topics: string[];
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

/** Kept by shelf, so that a new upload does not make the asset's shelves open again. */
const opened = new WeakMap<StoredShelf, Shelf>();

/** Searches a prebuilt asset, if there is one, and any shelves beside it. A shelf is opened when first asked. */
export class GroupIndex {
  /** The group's additions to the vocabulary, with which every shelf must be built. */
  readonly rules: readonly Rule[];
  readonly #shelves: readonly StoredShelf[];

  constructor(
    asset: Pick<PolicyAsset, "rules" | "shelves"> | null,
    extraShelves: readonly StoredShelf[] = [],
  ) {
    this.rules = asset?.rules ?? [];
    this.#shelves = [...(asset?.shelves ?? []), ...extraShelves];
  }

  /** An index of these shelves and more. This one is unchanged. */
  with(extraShelves: readonly StoredShelf[]): GroupIndex {
    return new GroupIndex({ rules: this.rules, shelves: this.#shelves }, extraShelves);
  }

  get #vocabulary(): Vocabulary {
    return vocabularyWith(this.rules);
  }

  search(query: PolicyQuery): PolicyAnswer {
    const collection = this.#visibleTo(query);
    const subjects = subjectsOf(query.question, {
      vocabulary: this.#vocabulary,
      hotelName: query.propertyName,
      isWritten: (term) => collection.holding(term).length > 0,
    });
    const ranked = rank(subjects, collection);
    return {
      passages: ranked.map(quote),
      confident: ranked[0] !== undefined && covers(ranked[0], subjects),
      topics: subjects.flatMap(({ family }) => (family?.kind === "topic" ? family.name : [])),
    };
  }

  languages(reader: Reader): string[] {
    const documents = this.#shelvesAt(reader).flatMap((shelf) => shelf.documents);
    return [
      ...new Set(documents.flatMap((document) => (applies(document, reader) && document.language) || [])),
    ];
  }

  #shelvesAt(reader: Reader): StoredShelf[] {
    return this.#shelves.filter(({ propertyId }) => propertyId === null || propertyId === reader.propertyId);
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
    const known = opened.get(stored);
    const shelf = known?.hotelName === hotelName ? known : new Shelf(stored, this.#vocabulary, hotelName);
    opened.set(stored, shelf);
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
