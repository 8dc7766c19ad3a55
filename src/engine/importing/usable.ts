// Whether a table can be read under its mapping, and what to do if not.

import { invalid, type Refusal } from "../../kernel/refusal.ts";
import { foldTitle, readHeader, useOfColumns } from "./header.ts";
import type { Kind } from "./kind.ts";
import { choicesOf } from "./mapping.ts";
import { isKnown, sampleRows } from "./samples.ts";
import { dateReadings } from "./spellings/dates.ts";
import type { Table } from "./table.ts";

/** Fewer known columns than this fit a kind by chance. */
const TELLING_COLUMNS = 3;

export async function requireUsable(table: Table, kinds: readonly Kind[]): Promise<void> {
  const { kind, header, mapping } = table;
  if (header.missing.length > 0) throw await missingColumns(table, kinds);
  const titles = header.titles.map(foldTitle);
  const absent = Object.keys(mapping.map).find((theirs) => !titles.includes(foldTitle(theirs)));
  if (absent !== undefined) throw invalid`--map: the header has no column ${absent}.`;
  const [contested] = header.contested;
  if (contested !== undefined) {
    throw invalid`The header has two columns for ${contested}. Remove one, or choose with --map.`;
  }
  const meanings = [
    ...mapping.values,
    ...Object.entries(mapping.set).map(([column, ours]) => ({ column, ours })),
  ];
  for (const { column, ours } of meanings) {
    const choices = choicesOf(kind, column);
    if (choices && !isKnown(table, column, ours))
      throw invalid`There is no ${column} "${ours}". Choose from: ${choices.join(", ")}.`;
  }
}

/** Mapping the wrong report would store nonsense, so that is never advised. */
async function missingColumns(table: Table, kinds: readonly Kind[]): Promise<Refusal> {
  const { kind, header } = table;
  const lack = `The header has no column ${header.missing.join(", ")}.`;
  const rows = await sampleRows(table);
  const other = likelierKind(table, kinds, [header.titles, ...rows]);
  if (other) {
    return invalid`${lack} The file looks like ${other.name}, not ${kind.name}. Import it as ${other.name}, or export the report of ${kind.name}.`;
  }
  const { ignored } = useOfColumns(header);
  const spare = ignored.map((title) => rows.map((row) => row[header.titles.indexOf(title)] ?? ""));
  const notationOf = (name: string): string | undefined => kind.columns[name]?.type.notation;
  const couldHold = (name: string, cells: readonly string[]): boolean =>
    cells.length === 0 || cells.some((cell) => fits(notationOf(name), cell));
  const figures = header.missing.filter((name) => notationOf(name) && name !== kind.period?.end);
  const absent = figures.find((name) => !spare.some((cells) => couldHold(name, cells)));
  if (absent !== undefined) {
    const wanted = notationOf(absent) === "date" ? "by day, with a date" : "with that figure";
    return invalid`${lack} No other column could hold ${absent}, so this seems to be another report. Export one ${wanted} on each row.`;
  }
  const [first = ""] = header.missing;
  const fixable = header.missing.find(
    (name) => !notationOf(name) && !name.endsWith("_id") && !name.startsWith("guest_"),
  );
  const advice = [
    spare.length > 0
      ? `If this is the report of ${kind.name}, name your column with --map "Their column=${first}".`
      : "Export the report with more columns.",
    ...(fixable ? [`If every row has the same ${fixable}, give it with --set "${fixable}=VALUE".`] : []),
  ];
  return invalid`${lack} ${advice.join(" ")} The columns are listed by --template.`;
}

function fits(notation: string | undefined, cell: string): boolean {
  return notation === "date" ? dateReadings(cell) !== undefined : /\d/.test(cell);
}

/** The kind that has all it needs in one of these rows, and knows more of its titles than ours does. */
function likelierKind(
  { kind: ours, header }: Table,
  kinds: readonly Kind[],
  rows: readonly (readonly string[])[],
): Kind | undefined {
  const fitting = kinds
    .filter(({ name }) => name !== ours.name)
    .flatMap((kind) => rows.map((titles) => ({ kind, ...readHeader(kind, titles, {}) })))
    .filter(({ missing, places }) => missing.length === 0 && places.size >= TELLING_COLUMNS)
    .filter(({ places, layout }) => layout.signature.length > 0 || places.size > header.places.size);
  return fitting.toSorted(
    (one, other) =>
      other.layout.signature.length - one.layout.signature.length || other.places.size - one.places.size,
  )[0]?.kind;
}
