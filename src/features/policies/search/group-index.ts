import type { PolicyAsset, StoredDocument, StoredPassage, StoredShelf } from "../documents/asset.ts";
import { isConfident } from "./confidence.ts";
import { readAs } from "./languages.ts";
import { subjectsOf } from "./question.ts";
import { type Collection, rank } from "./ranking.ts";
import type { Rule } from "./rules.ts";
import { type Entry, Shelf } from "./shelf.ts";
import { looksLike, wordsOf } from "./terms.ts";
import { stemOf, type Vocabulary, vocabularyWith } from "./vocabulary.ts";

export type Passage = Pick<StoredPassage, "heading" | "text" | "language"> &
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

/** What one document covers, for a reader who did not find an answer. */
export interface DocumentOutline {
  readonly sourceFile: string;
  readonly language: string | null;
  /** In the document's order, each once. */
  readonly headings: readonly string[];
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
    const shelves = this.#openAt(query);
    const collection = visibleTo(query, shelves);
    const subjects = subjectsOf(query.question, {
      vocabulary: this.#vocabulary,
      hotelName: query.propertyName,
      languages: [...new Set(collection.items.map(({ passage }) => readAs(passage.language)))],
      isWritten: (term) => collection.holding(term).length > 0,
      // Sorted, since their order decides ties and a shelf lists a hidden document's terms too.
      lookalikesOf: (stem) =>
        shelves.flatMap(({ terms }) => terms.filter((term) => looksLike(stem, stemOf(term)))).sort(),
    });
    const ranked = rank(subjects, collection);
    return {
      passages: ranked.map(({ item }) => quote(item)),
      confident: isConfident(ranked, subjects),
      topics: subjects.flatMap(({ family }) => (family?.kind === "topic" ? family.name : [])),
    };
  }

  /** The passages under a heading and its subheadings, in the documents' order. Case, accents and punctuation do not matter. */
  section(heading: string, reader: Reader): Passage[] {
    const plain = (text: string): string => wordsOf(text).join(" ") || text.trim();
    const wanted = plain(heading);
    return this.#documentsFor(reader).flatMap((document) =>
      document.passages
        .filter((passage) =>
          [...passage.parents, passage.heading].some((one) => one !== null && plain(one) === wanted),
        )
        .map((passage) => quote({ passage, document })),
    );
  }

  outline(reader: Reader): DocumentOutline[] {
    return this.#documentsFor(reader).map(({ sourceFile, language, passages }) => ({
      sourceFile,
      language,
      headings: [
        ...new Set(passages.flatMap(({ parents, heading }) => (heading ? [...parents, heading] : parents))),
      ],
    }));
  }

  languages(reader: Reader): string[] {
    const parts = this.#documentsFor(reader).flatMap((document) => [document, ...document.passages]);
    return [...new Set(parts.flatMap(({ language }) => language ?? []))];
  }

  /** The hotel's own come first. */
  #documentsFor(reader: Reader): StoredDocument[] {
    return this.#shelvesAt(reader)
      .toSorted((first, second) => Number(first.propertyId === null) - Number(second.propertyId === null))
      .flatMap((shelf) => shelf.documents)
      .filter((document) => applies(document, reader));
  }

  #shelvesAt(reader: Reader): StoredShelf[] {
    return this.#shelves.filter(({ propertyId }) => propertyId === null || propertyId === reader.propertyId);
  }

  #openAt(reader: Reader): Shelf[] {
    return this.#shelvesAt(reader).map((stored) => {
      const hotelName = stored.propertyId === null ? "" : reader.propertyName;
      const known = opened.get(stored);
      const isCurrent = known?.hotelName === hotelName && known.vocabulary === this.#vocabulary;
      const shelf = isCurrent ? known : new Shelf(stored, this.#vocabulary, hotelName);
      opened.set(stored, shelf);
      return shelf;
    });
  }
}

/** Ranking sees nothing else, so a hidden document cannot even change the order of the results. */
function visibleTo(reader: Reader, shelves: readonly Shelf[]): Collection<Entry> {
  const isVisible = ({ document }: Entry): boolean => applies(document, reader);
  return {
    items: shelves.flatMap((shelf) => shelf.entries).filter(isVisible),
    holding: (term) => shelves.flatMap((shelf) => shelf.holding(term)).filter(isVisible),
  };
}

export function applies(
  document: Pick<StoredDocument, "audience" | "effectiveFrom" | "effectiveTo">,
  { audience, today }: Reader,
): boolean {
  const isInEffect = (document.effectiveFrom ?? today) <= today && today <= (document.effectiveTo ?? today);
  return isInEffect && (audience === "staff" || document.audience === "guest");
}

function quote({ passage, document }: Pick<Entry, "passage" | "document">): Passage {
  const { sourceFile, version, lastUpdated } = document;
  return {
    text: passage.text,
    heading: passage.heading,
    language: passage.language,
    sourceFile,
    version,
    lastUpdated,
  };
}
