// What the build hands to the Worker: one JSON asset for each hotel group.
import { Index } from "flexsearch";
import type { Rule } from "../search/rules.ts";
import type { FrontMatter } from "./front-matter.ts";

/** Raise it when the shape below or the reading of terms changes, so that an old asset is refused. */
export const ASSET_FORMAT = 3;

export interface PolicyAsset {
  readonly format: number;
  readonly groupId: string;
  /** The group's additions to the vocabulary. Questions must be read as the passages were. */
  readonly rules: readonly Rule[];
  readonly shelves: readonly StoredShelf[];
}

/** One folder's documents. Each has its own index, so no filter stands between two hotels. */
export interface StoredShelf {
  /** Null for the documents of the whole group. */
  readonly propertyId: string | null;
  readonly documents: readonly StoredDocument[];
  /** FlexSearch's export. Its ids count the passages of `documents` in order. */
  readonly index: Readonly<Record<string, string>>;
}

export interface StoredDocument extends FrontMatter {
  /** The path below the group's folder. */
  readonly sourceFile: string;
  /** An ISO 639-1 code, or null if it could not be told. */
  readonly language: string | null;
  readonly passages: readonly StoredPassage[];
}

export const FIELDS = ["heading", "outline", "text"] as const;
/** The nearest heading, the headings above that one, and the passage itself. */
export type Field = (typeof FIELDS)[number];

export interface StoredPassage {
  readonly heading: string | null;
  /** The headings above that one, outermost first. */
  readonly parents: readonly string[];
  readonly text: string;
  /** Its document's, unless it is plainly in another. */
  readonly language: string | null;
  readonly terms: Readonly<Record<Field, readonly string[]>>;
}

export const ASSET_FOLDER = "policy";

export function assetPath(groupId: string): string {
  return `${ASSET_FOLDER}/${groupId}.json`;
}

/** An index over terms that are already stemmed. FlexSearch's own encoder would fold them further. */
export function newTermIndex(): Index {
  return new Index({ tokenize: "strict", resolution: 1, encode: (terms) => terms.split(" ") });
}
