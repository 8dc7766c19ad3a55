// A mapping is remembered for a hotel and a header, so that the next such file needs no flags.
import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { validate } from "../../kernel/validate.ts";
import type { Conventions } from "./cells.ts";
import type { OpenedFile } from "./files/file.ts";
import { foldTitle } from "./header.ts";
import type { Kind } from "./kind.ts";
import { foldValue, isPersonal, type Mapping, type MappingOptions, mappingSchema } from "./mapping.ts";
import { findTable, type Table, type TableChoice } from "./table.ts";

export interface SavedMapping {
  /** Null for a file that names its own hotels, and for data that the group shares. */
  readonly property: string | null;
  /** A digest, since a file without a header has a guest's row in its place. */
  readonly header: string;
  readonly mapping: Mapping;
}

export interface MappingMemory {
  readonly saved: readonly SavedMapping[];
  save(mapping: SavedMapping): Promise<{ readonly saved: boolean }>;
}

export interface MappingReport {
  /** The choices of an earlier import that this one used. */
  readonly recalled_mapping: Mapping | null;
  /** What is remembered from now on. Null when that has not changed. */
  readonly saved_mapping: Mapping | null;
}

export interface MappedTable {
  readonly table: Table;
  readonly recalled: Mapping | null;
  /** Called once the file is written, so that a trial is never remembered. */
  remember(): Promise<Mapping | null>;
}

const NO_MAPPING: Mapping = { map: {}, set: {}, values: [] };

/** These describe where a report comes from. Any other fixed value, such as an id or a count, would falsify the next file. */
const OF_THE_SOURCE = [
  "campaign",
  "capacity",
  "carrier",
  "channel",
  "currency",
  "mode",
  "outlet",
  "place",
  "rate_plan",
  "room_type",
  "supplier",
  "tender",
  "terminal",
  "time_zone",
];

/** The table as it reads under what was remembered, and under what is given now. It may still lack columns. */
export async function mappedTable(
  kind: Kind,
  file: OpenedFile,
  options: MappingOptions & Conventions & Pick<TableChoice, "sheet">,
  property: string | null,
  memory: MappingMemory | undefined,
): Promise<MappedTable> {
  const { map, set, values, dateOrder: date_order, decimal, sheet, forget } = options;
  const given = validate(mappingSchema, {
    ...{ map, set, values },
    ...(date_order && { date_order }),
    ...(decimal && { decimal }),
  });
  const candidates = memory?.saved.filter((saved) => saved.property === property) ?? [];
  const earlierFor = (titles: readonly string[]): Mapping | undefined =>
    candidates.length === 0 ? undefined : savedUnder(candidates, digestOf(titles));
  const recalledFor = (titles: readonly string[]): Mapping =>
    stillStanding((!forget && earlierFor(titles)) || NO_MAPPING, given);
  const table = await findTable(kind, file, {
    sheet,
    mappingFor: (titles) => joined(recalledFor(titles), given),
  });
  const { titles } = table.header;
  const recalled = recalledFor(titles);
  return {
    table,
    recalled: isDeepStrictEqual(recalled, NO_MAPPING) ? null : recalled,
    async remember() {
      const mapping = lastingPart(table);
      if (isDeepStrictEqual(mapping, earlierFor(titles) ?? NO_MAPPING)) return null;
      const reply = await memory?.save({ property, header: digestOf(titles), mapping });
      return reply?.saved ? mapping : null;
    },
  };
}

function savedUnder(saved: readonly SavedMapping[], digest: string): Mapping | undefined {
  return saved.find(({ header }) => header === digest)?.mapping;
}

/** Saving a file again may change a header's case, spacing or order, or add blank columns. */
function digestOf(titles: readonly string[]): string {
  return createHash("sha256").update(titles.map(foldTitle).filter(Boolean).sort().join()).digest("hex");
}

/** What is said now of a title, a column or a word replaces what was said of it before. */
function stillStanding(earlier: Mapping, given: Mapping): Mapping {
  const titles = Object.keys(given.map).map(foldTitle);
  const columns = [...Object.values(given.map), ...Object.keys(given.set)].filter((to) => to !== "ignore");
  return {
    map: where(earlier.map, (theirs, ours) => !titles.includes(foldTitle(theirs)) && !columns.includes(ours)),
    set: where(earlier.set, (column) => !columns.includes(column)),
    values: earlier.values.filter(
      (old) =>
        !given.values.some(
          (rule) => rule.column === old.column && foldValue(rule.theirs) === foldValue(old.theirs),
        ),
    ),
    ...(earlier.date_order && !given.date_order && { date_order: earlier.date_order }),
    ...(earlier.decimal && !given.decimal && { decimal: earlier.decimal }),
  };
}

function joined(recalled: Mapping, given: Mapping): Mapping {
  return {
    ...recalled,
    ...given,
    map: { ...recalled.map, ...given.map },
    set: { ...recalled.set, ...given.set },
    values: [...recalled.values, ...given.values],
  };
}

/** A value laid over the file's own is true of one file only. */
function lastingPart({ header, mapping }: Table): Mapping {
  const lasts = (column: string): boolean => OF_THE_SOURCE.includes(column) && !header.places.has(column);
  return {
    ...mapping,
    set: where(mapping.set, lasts),
    values: mapping.values.filter(({ column }) => !isPersonal(column)),
  };
}

function where(entries: Mapping["map"], test: (key: string, value: string) => boolean): Mapping["map"] {
  return Object.fromEntries(Object.entries(entries).filter(([key, value]) => test(key, value)));
}
