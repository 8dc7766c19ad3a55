/** A cell once it has been read. Money is in minor units, and null is a blank. */
export type Value = string | number | boolean | readonly string[] | null;

/** One imported or exported record, under its file's column names. An absent column has no entry. */
export type Values = Readonly<Record<string, Value>>;

/** A stored record and the columns in which an import differs from it. */
export interface Amendment {
  readonly before: Values;
  readonly changed: Values;
}
