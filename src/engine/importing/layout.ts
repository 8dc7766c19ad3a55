/** One header, or several whose cells are joined with a space. Case, spaces and punctuation never matter. */
export type Source = string | { readonly joined: readonly string[] };

/** A stay's length. It is read like a column, but only to find or to check the last day. */
export const NIGHTS = "nights";

/** How one program exports a kind. What it leaves unsaid is read as in a hand-made sheet. */
export interface Layout {
  readonly name: string;
  /** Set for a report that is easily taken for the right one. It says what to export instead. */
  readonly wrongReport?: string;
  /** A header is in this layout when it has one title from each list. */
  readonly signature: readonly (readonly string[])[];
  /** Where each of our columns comes from. The first source that the file has is used. */
  readonly columns: Readonly<Record<string, readonly Source[]>>;
  /** The header to read where a row leaves a column blank, or its several spellings. */
  readonly fallbacks?: Readonly<Record<string, string | readonly string[]>>;
  /** Headers that do not mean here what they seem to. They are left out without a warning. */
  readonly ignores?: readonly string[];
  /** What a column holds where the file lacks it or leaves it blank. */
  readonly implied?: Readonly<Record<string, string>>;
  /** For a column, each of our values with their words for it, matched in lower case with single spaces. Accents may be left off. */
  readonly words?: Readonly<Record<string, Readonly<Record<string, RegExp>>>>;
  /** Rows that are not records. */
  readonly skip?: readonly {
    readonly column: string;
    readonly when: RegExp;
    readonly cause: string;
    readonly warning?: string;
  }[];
  /** A warning about every file in this layout. */
  readonly caution?: string;
  /** Rows that share an id are different records when they differ in these cells. */
  readonly toldApartBy?: readonly string[];
  /** A record repeats once for each value of this column, and the values become its lines. */
  readonly repeatsFor?: string;
  /** The header of the program's own code for a hotel. It is not our id, but shows a file of several hotels. */
  readonly hotelCode?: string;
  /** The first cell of the row that starts the footer. */
  readonly footer?: RegExp;
  /** Amounts that the program works out by division or conversion, and which are therefore rounded. */
  readonly averages?: readonly string[];
  /** Ids that are only ever digits, so that any marks in them are a spreadsheet's. */
  readonly serials?: readonly string[];
  /** Holds when the file's own dates cannot tell. */
  readonly dateOrder?: "dmy" | "mdy";
}

export function titles(list: string): string[] {
  return list.split(", ");
}

/** Matches a whole text that fits any of the patterns. */
export function anyOf(...patterns: readonly string[]): RegExp {
  return new RegExp(`^(?:${patterns.join("|")})$`);
}

/** The headers and words of hand-made sheets, which every layout falls back on. */
export type HandMade = Pick<Layout, "columns" | "words">;
