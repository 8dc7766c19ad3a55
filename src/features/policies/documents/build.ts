import { wordsOf } from "../search/terms.ts";
import { type Rule, type Vocabulary, vocabularyWith } from "../search/vocabulary.ts";
import {
  ASSET_FORMAT,
  FIELDS,
  newTermIndex,
  type PolicyAsset,
  type StoredDocument,
  type StoredPassage,
  type StoredShelf,
} from "./asset.ts";
import { readFrontMatter } from "./front-matter.ts";
import { languageOf } from "./language.ts";
import { cutPassages, type Excerpt } from "./passages.ts";

export interface PolicyFile {
  /** Null for a document of the whole group. */
  readonly propertyId: string | null;
  readonly name: string;
  readonly source: string;
}

/** Indexes one group's files. The same files in the same order give the same asset. */
export function buildAsset(
  groupId: string,
  files: readonly PolicyFile[],
  rules: readonly Rule[] = [],
): PolicyAsset {
  const vocabulary = vocabularyWith(rules);
  const shelves = [...Map.groupBy(files, (file) => file.propertyId)].map(([propertyId, own]) =>
    buildShelf(
      propertyId,
      own.map((file) => readDocument(groupId, file, vocabulary)),
    ),
  );
  return { format: ASSET_FORMAT, groupId, rules, shelves };
}

function readDocument(
  groupId: string,
  { propertyId, name, source }: PolicyFile,
  vocabulary: Vocabulary,
): StoredDocument {
  const sourceFile = propertyId === null ? name : `${propertyId}/${name}`;
  const { frontMatter, body } = readFrontMatter(`${groupId}/${sourceFile}`, source);
  return {
    ...frontMatter,
    sourceFile,
    language: languageOf(body),
    passages: cutPassages(body).map((excerpt) => withTerms(excerpt, vocabulary)),
  };
}

function withTerms({ headings, text }: Excerpt, vocabulary: Vocabulary): StoredPassage {
  const termsOf = (written: string): string[] => vocabulary.termsOf(wordsOf(written));
  const heading = headings.at(-1) ?? null;
  const outline = headings.slice(0, -1).flatMap(termsOf);
  return { heading, text, terms: { heading: termsOf(heading ?? ""), outline, text: termsOf(text) } };
}

function buildShelf(propertyId: string | null, documents: readonly StoredDocument[]): StoredShelf {
  const termIndex = newTermIndex();
  for (const [id, { terms }] of documents.flatMap((document) => document.passages).entries()) {
    termIndex.add(id, FIELDS.flatMap((field) => terms[field]).join(" "));
  }
  const index: Record<string, string> = {};
  termIndex.export((key, data) => {
    index[key] = data;
  });
  return { propertyId, documents, index };
}
