// What a person says about a file that the file does not say itself.
import { z } from "zod";
import { invalid } from "../../kernel/refusal.ts";
import { type ColumnMap, parseColumnMap } from "./column-map.ts";
import type { Header } from "./header.ts";
import { columnOf, type Kind } from "./kind.ts";
import { NIGHTS } from "./layout.ts";
import { DECIMAL_MARKS } from "./spellings/amounts.ts";
import { DATE_ORDERS } from "./spellings/dates.ts";

type Texts = Readonly<Record<string, string>>;

const MAX_ENTRIES = 100;
const text = z.string().max(300);
const texts = z
  .record(text, text)
  .refine((entries) => Object.keys(entries).length <= MAX_ENTRIES, `over the limit of ${MAX_ENTRIES}`);

export const mappingSchema = z.strictObject({
  /** Our column, by the file's header. */
  map: texts.default({}),
  /** What every row holds, by our column. */
  set: texts.default({}),
  values: z
    .array(z.strictObject({ column: text, theirs: text, ours: text }))
    .max(MAX_ENTRIES)
    .default([]),
  date_order: z.enum(DATE_ORDERS).optional(),
  decimal: z.enum(DECIMAL_MARKS).optional(),
});

export type Mapping = z.output<typeof mappingSchema>;
export type ValueRule = Mapping["values"][number];

export interface MappingOptions {
  readonly map?: ColumnMap | undefined;
  readonly set?: Texts | undefined;
  readonly values?: readonly ValueRule[] | undefined;
  /** Ignores what was remembered for this hotel and header, and replaces it. */
  readonly forget?: boolean | undefined;
}

/** The repeatable flags, or the query parameters of the same names. */
export interface MappingPairs {
  readonly map?: readonly string[];
  readonly set?: readonly string[];
  readonly value?: readonly string[];
}

export function parseMapping({ map = [], set = [], value = [] }: MappingPairs): MappingOptions {
  return {
    map: parseColumnMap(map),
    set: Object.fromEntries(set.map(parseFixed)),
    values: value.map(parseRule),
  };
}

function parseFixed(pair: string): [string, string] {
  const [, column, value] = /^([^=]+)=(.+)$/s.exec(pair.trim()) ?? [];
  if (column === undefined || value === undefined) throw invalid`Write --set as "column=value".`;
  return [column.trim(), value.trim()];
}

/** Their word may hold a colon or an equals sign, and may be blank. */
function parseRule(rule: string): ValueRule {
  const [, column, theirs = "", ours] = /^([^:=]+):(.*)=([^=]+)$/s.exec(rule.trim()) ?? [];
  if (column === undefined || ours === undefined) throw invalid`Write --value as "column:Their word=ours".`;
  return { column: column.trim(), theirs: theirs.trim(), ours: ours.trim() };
}

/** A phrase for each choice. */
export function describeMapping({ map, set, values, date_order, decimal }: Mapping): string[] {
  return [
    ...Object.entries(map).map(([theirs, ours]) => `${theirs} is read as ${ours}`),
    ...Object.entries(set).map(([column, value]) => `${column} is always "${value}"`),
    ...values.map(({ column, theirs, ours }) => `${column} "${theirs}" means ${ours}`),
    ...(date_order ? [`the ${date_order === "dmy" ? "day" : "month"} is first`] : []),
    ...(decimal ? [`the decimal mark is a ${decimal}`] : []),
  ];
}

export function requireKnownColumns(known: readonly string[], { set, values }: Mapping): void {
  if ("property" in set) throw invalid`Name the file's hotel with --property.`;
  const named = { "--set": Object.keys(set), "--value": values.map(({ column }) => column) };
  for (const [flag, columns] of Object.entries(named)) {
    const unknown = columns.find((column) => !known.includes(column));
    if (unknown !== undefined)
      throw invalid`${flag}: there is no column ${unknown}. Choose from: ${known.join(", ")}.`;
  }
}

/** A column with a fixed value is not missing, and nor is the one that it stands for. */
export function withFixedValues(kind: Kind, header: Header, { set }: Mapping): Header {
  const given = Object.keys(set).flatMap((name) => [
    name,
    name === NIGHTS ? kind.period?.end : kind.inputs?.[name]?.standsFor,
  ]);
  return {
    ...header,
    layout: { ...header.layout, implied: { ...header.layout.implied, ...set } },
    missing: header.missing.filter((name) => !given.includes(name)),
  };
}

export function mappedCells({ set, values }: Mapping, cells: Texts): Texts {
  const mapped = { ...cells };
  for (const { column, theirs, ours } of values) {
    const cell = cells[column];
    if (cell !== undefined && foldValue(cell) === foldValue(theirs)) mapped[column] = ours;
  }
  return Object.assign(mapped, set);
}

export function foldValue(value: string): string {
  return value.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

export function choicesOf(kind: Kind, column: string): readonly string[] | undefined {
  return columnOf(kind, column)?.type.choices;
}

/** Whether a column of ours says something of a person. */
export function isPersonal(column: string): boolean {
  return /^(guest_|member_)|(email|phone|notes|reference|first_name|last_name)$/.test(column);
}
