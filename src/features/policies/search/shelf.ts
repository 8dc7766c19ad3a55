import type { Index } from "flexsearch";
import {
  newTermIndex,
  type StoredDocument,
  type StoredPassage,
  type StoredShelf,
} from "../documents/asset.ts";
import { readAs } from "./languages.ts";
import { withoutName } from "./question.ts";
import type { Rankable } from "./ranking.ts";
import { wordsOf } from "./terms.ts";
import type { Vocabulary } from "./vocabulary.ts";

export interface Entry extends Rankable {
  readonly document: StoredDocument;
  readonly passage: StoredPassage;
}

/** A stored shelf, opened for searching. */
export class Shelf {
  /** Empty on the group's shelf. */
  readonly hotelName: string;
  /** Its entries' topics are this vocabulary's own objects. */
  readonly vocabulary: Vocabulary;
  readonly entries: readonly Entry[];
  /** Every term of its passages, whoever may see them. */
  readonly terms: readonly string[];
  readonly #index: Index = newTermIndex();

  constructor({ propertyId, documents, index }: StoredShelf, vocabulary: Vocabulary, hotelName: string) {
    const names = new Map<string | null, string[]>();
    this.hotelName = hotelName;
    this.vocabulary = vocabulary;
    this.entries = documents.flatMap((document) =>
      document.passages.map((passage) => {
        const { language } = passage;
        const nameTerms = names.get(language) ?? vocabulary.termsOf(wordsOf(hotelName), [readAs(language)]);
        names.set(language, nameTerms);
        return {
          document,
          passage,
          isOwn: propertyId !== null,
          ...contentOf(passage, nameTerms, vocabulary),
        };
      }),
    );
    this.terms = [...new Set(this.entries.flatMap(({ terms }) => [...terms.heading, ...terms.text]))];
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
