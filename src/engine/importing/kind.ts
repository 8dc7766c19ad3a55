import type { SQL } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { Particulars } from "../erasure/mentions.ts";
import type { Feature } from "../feature.ts";
import type { Change, GroupDatabase } from "../store/database.ts";
import type { GroupTable } from "../store/table.ts";
import type { CellType } from "./cells.ts";
import type { CheckedRow } from "./chunks.ts";
import type { HandMade, Layout } from "./layout.ts";
import type { Tally } from "./report.ts";
import type { Dependent } from "./store/steps.ts";
import type { Amendment, Value, Values } from "./values.ts";

export interface Column {
  readonly type: CellType;
  readonly required?: true;
  /** What a new record gets when the cell is blank or absent. A known record keeps what it has. */
  readonly default?: Value;
  /** Set for text that can never be "n/a" or a dash, so that those mean blank, as they do for a figure. */
  readonly hasPlaceholders?: true;
  /** Set where no row is worth losing for it. A cell that cannot be read is left out with a warning. */
  readonly isDetail?: true;
  /** Other headers for it. Case, spaces and punctuation never matter. */
  readonly aliases?: readonly string[];
}

/** A column that some files have in place of ours, such as a debit. It is read, and never stored. */
export interface Input extends Omit<Column, "required" | "default"> {
  /** The required column that a file with this one may lack. */
  readonly standsFor?: string;
}

/** One row, for working our columns out from its inputs. */
export interface InputRow {
  /** Empty where the file has no such column. */
  text(name: string): string;
  /** In minor units. undefined for a blank. */
  amount(name: string): number | undefined;
  /** As YYYY-MM-DD. undefined for a blank. */
  day(name: string): string | undefined;
  /** The file's header for a column. Empty where it has none. */
  title(name: string): string;
  warn(reason: string): void;
  readonly hotelCurrency: string;
  /** Whether any main amount in the file is negative, for a kind that `asksForSigns`. */
  readonly fileShowsSigns: boolean;
}

/** A kind of file, declared once. Reading, checking, comparing, exporting and the template follow from it. */
export interface Kind {
  readonly name: string;
  readonly table: GroupTable;
  /** Set when each row belongs to a hotel that exists, named in its `property` column. */
  readonly perHotel: boolean;
  /** In the order of the template and the export. */
  readonly columns: Readonly<Record<string, Column>>;
  readonly inputs?: Readonly<Record<string, Input>>;
  /** The cells that follow from a row's inputs. A number is an amount in minor units. */
  combine?(row: InputRow): Readonly<Record<string, string | number | undefined>>;
  readonly asksForSigns?: true;
  /** The cells of each record, where one row may hold several. */
  split?(cells: Readonly<Record<string, string>>): Record<string, string>[];
  /** Rows of one key that differ in these inputs are parts of a record, and their main amounts are added. */
  readonly summedOver?: readonly string[];
  /** The columns that say which record a row is, in the order of the table's primary key. */
  readonly key: readonly string[];
  /** Where each column is kept. */
  readonly stored: Readonly<Record<string, SQLiteColumn>>;
  /** Read with each stored record for `admit` and `checkChange`, and never written. */
  readonly facts?: Readonly<Record<string, SQL | SQLiteColumn>>;
  /** The key column that tells like rows apart when a file leaves it blank: a count, or an id made from other columns. */
  readonly numbered?: {
    readonly column: string;
    readonly madeFrom?: readonly string[];
    /** Key cells to count by in place of the record's own, so that rows which differ in them are still like rows. */
    countedAs?(record: Values): Values;
  };
  /** Set where a file with no rows means a quiet day, and so dates the feed. */
  readonly mayBeEmpty?: true;
  /** Other programs' exports of this kind. The first whose signature fits is used. */
  readonly layouts?: readonly Layout[];
  readonly handMade?: HandMade;
  /** Two date columns of which the second is never the earlier. Nights may stand in for it. */
  readonly period?: { readonly start: string; readonly end: string; readonly hasNights?: true };
  /** The column that a report's control totals add up. */
  readonly mainAmount?: string;
  /** Throws a Refusal when a record's cells do not fit together. */
  check?(record: Values): void;
  /** Rewrites the rows that call a record by another id than ours, before they are compared. */
  identify?(rows: readonly CheckedRow[], database: GroupDatabase, tally: Tally): Promise<Identified>;
  /** The part of a row that may change this stored record. All of it, without this. */
  admit?(before: Values, record: Values): Values;
  /** Those of these records that are an erased guest's own. */
  ofErasedGuests?(records: readonly Values[], database: GroupDatabase): Promise<Values[]>;
  /** Whom a record's texts may name even after an erasure: a guest who is back, or a namesake. */
  guestOf?(record: Values): Particulars;
  /** A warning for a new record that needs a look. */
  checkAddition?(record: Values): string | undefined;
  /** Throws a Refusal for a change that is not allowed, and returns a warning for one that needs a look. */
  checkChange?(before: Values, after: Values): string | undefined;
  /** What must hold in the commit for these amendments. */
  requires?(groupId: string, amendments: readonly Amendment[]): SQL[];
  /** A condition on `properties`, for the hotels whose feed something other than a file keeps and dates. */
  keptElsewhere?(groupId: string): SQL | undefined;
  /** Whether an amendment bears on calls that are already being planned. */
  changesAccess?(amendment: Amendment): boolean;
  /** What keeps an import from being undone. */
  readonly dependents?: readonly Dependent[];
  readonly presence?: Presence;
  /** What a file calls a stored record, if not by its id. NULL for one that no file is expected to hold. */
  readonly idInFile?: SQL | undefined;
  /** Columns that are stored with a record but are in no file. undefined leaves one as it is. */
  readonly derived?: Readonly<Record<string, (record: Values, before?: Values) => Value | undefined>>;
}

/** For a kind whose records are missed when a complete file lacks them, and noticed when another hotel has them. */
export interface Presence {
  /** The key column beside the hotel. */
  readonly id: string;
  /** A complete file holds every record from its first of these dates to its last. */
  readonly date: string;
  /** With the id, the columns that make two hotels' records the same one. */
  readonly alike: readonly string[];
  readonly isExpected: SQL;
  /** Set while a record is missing. The kind reads it as the fact `last_seen`. */
  readonly lastSeen: SQLiteColumn;
}

export interface Identified {
  readonly rows: readonly CheckedRow[];
  /** Adds to the rows' writes. By then the tally says which rows were rejected. */
  around?(writes: readonly Change[]): Change[];
}

/** What a later feature has to say about changes to an earlier feature's kind. */
export interface ImportRule
  extends Pick<
    Kind,
    "facts" | "admit" | "checkChange" | "requires" | "keptElsewhere" | "dependents" | "idInFile"
  > {
  readonly kind: Kind;
  /** At most one rule of a kind has this. */
  identify?(
    rows: readonly CheckedRow[],
    database: GroupDatabase,
    tally: Tally,
    features: readonly Feature[],
  ): Promise<Identified>;
}

/** What an import needs to know of a group's hotels, by their ids. */
export type Hotels = ReadonlyMap<
  string,
  { readonly currency: string; readonly timeZone: string; readonly name?: string | undefined }
>;

/** False for what the hotels of a group share, such as its members. */
export function namesHotels(kind: Kind): boolean {
  return "property" in kind.columns;
}

export function columnOf(kind: Kind, name: string): Column | undefined {
  return kind.columns[name] ?? kind.inputs?.[name];
}

export function keyOf(kind: Kind, record: Values): string {
  return JSON.stringify(kind.key.map((name) => record[name]));
}
