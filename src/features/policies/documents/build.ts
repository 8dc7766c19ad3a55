import { readAs } from "../search/languages.ts";
import type { Rule } from "../search/rules.ts";
import { wordsOf } from "../search/terms.ts";
import { keyOf, type Vocabulary, vocabularyWith } from "../search/vocabulary.ts";
import {
  ASSET_FORMAT,
  FIELDS,
  newTermIndex,
  type PolicyAsset,
  type StoredDocument,
  type StoredPassage,
  type StoredShelf,
} from "./asset.ts";
import { type FrontMatter, readFrontMatter } from "./front-matter.ts";
import { languageOf, languageWithin } from "./language.ts";
import { cutPassages, type Excerpt } from "./passages.ts";

export interface PolicyFile {
  /** Null for a document of the whole group. */
  readonly propertyId: string | null;
  readonly name: string;
  readonly source: string;
}

/** A document whose settings are known. */
export interface MarkdownDocument
  extends Pick<FrontMatter, "audience" | "version">,
    Partial<Omit<FrontMatter, "audience" | "version">> {
  readonly sourceFile: string;
  /** Without front matter. */
  readonly markdown: string;
  /** An ISO 639-1 code. Without one it is told from the text. */
  readonly language?: string | null | undefined;
}

/** Indexes one group's files. The same files in the same order give the same asset. */
export function buildAsset(
  groupId: string,
  files: readonly PolicyFile[],
  rules: readonly Rule[] = [],
): PolicyAsset {
  const shelves = [...Map.groupBy(files, (file) => file.propertyId)].map(([propertyId, own]) =>
    buildShelf(
      propertyId,
      own.map((file) => readFile(groupId, file)),
      rules,
    ),
  );
  return { format: ASSET_FORMAT, groupId, rules, shelves };
}

/** `rules` must be those of the GroupIndex that will search the shelf. A null hotel means the whole group. */
export function buildShelf(
  propertyId: string | null,
  documents: readonly MarkdownDocument[],
  rules: readonly Rule[] = [],
): StoredShelf {
  const vocabulary = vocabularyWith(rules);
  return indexed(
    propertyId,
    documents.map((document) => readDocument(document, vocabulary)),
  );
}

function readFile(groupId: string, { propertyId, name, source }: PolicyFile): MarkdownDocument {
  const sourceFile = propertyId === null ? name : `${propertyId}/${name}`;
  const { frontMatter, body } = readFrontMatter(`${groupId}/${sourceFile}`, source);
  return { ...frontMatter, sourceFile, markdown: body };
}

function readDocument(document: MarkdownDocument, vocabulary: Vocabulary): StoredDocument {
  const { sourceFile, markdown, audience, version } = document;
  const { lastUpdated = null, effectiveFrom = null, effectiveTo = null } = document;
  const language = document.language ?? languageOf(markdown);
  const passages = cutPassages(markdown).map((excerpt) => withTerms(excerpt, language, vocabulary));
  return { audience, version, lastUpdated, effectiveFrom, effectiveTo, sourceFile, language, passages };
}

function withTerms(
  { headings, text }: Excerpt,
  documentLanguage: string | null,
  vocabulary: Vocabulary,
): StoredPassage {
  const heading = headings.at(-1) ?? null;
  const parents = headings.slice(0, -1);
  const language = languageWithin(documentLanguage, wordsOf(text));
  const termsOf = (written: string): string[] => vocabulary.termsOf(wordsOf(written), [readAs(language)]);
  const terms = {
    heading: vocabulary.headingTermsOf(wordsOf(heading ?? ""), [readAs(language)]),
    outline: parents.flatMap(termsOf),
    text: termsOf(text),
  };
  return { heading, parents, text, language, terms };
}

function indexed(propertyId: string | null, documents: readonly StoredDocument[]): StoredShelf {
  const termIndex = newTermIndex();
  for (const [id, { terms }] of documents.flatMap((document) => document.passages).entries()) {
    const all = FIELDS.flatMap((field) => terms[field]);
    termIndex.add(id, [...new Set([...all, ...all.map(keyOf)])].join(" "));
  }
  const index: Record<string, string> = {};
  termIndex.export((key, data) => {
    index[key] = data;
  });
  return { propertyId, documents, index };
}
