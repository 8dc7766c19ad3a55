// The drop-downs that say how a file is read: what they show, and what they send back.
import { excerpt } from "../../../engine/importing/excerpt.ts";
import { foldTitle, readableColumns, useOfColumns } from "../../../engine/importing/header.ts";
import {
  choicesOf,
  foldValue,
  isPersonal,
  type MappingOptions,
  parseMapping,
} from "../../../engine/importing/mapping.ts";
import type { MappedTable } from "../../../engine/importing/remembered.ts";
import { sampleRows, type UnknownWord, unknownWords } from "../../../engine/importing/samples.ts";
import { renamingFlags, type Wording } from "../../../engine/importing/wording.ts";
import type { Form } from "../../../engine/pages/forms.ts";

export interface MappingView {
  readonly isRecalled: boolean;
  readonly targets: readonly string[];
  readonly columns: readonly { title: string; samples: string[]; readAs: string | undefined }[];
  readonly words: readonly (UnknownWord & { choices: readonly string[]; means: string | undefined })[];
  /** Our columns that the file lacks. */
  readonly absent: readonly AbsentColumn[];
}

export interface AbsentColumn {
  readonly name: string;
  readonly isNeeded: boolean;
  readonly choices: readonly string[] | undefined;
  readonly fixed: string | undefined;
}

const MAX_COLUMNS_SHOWN = 200;
const SAMPLES = 3;
const SECRET_TITLE =
  /card(?!type)|karte|carte|tarjeta|cart[aã]o?|cv[vc]|passe?port|pasaporte|reisepass|ausweis|do[ck]ument|iban|birth|geburt|naissance|nacimiento|nascita|nascimento/;

const FIELDS: Readonly<Record<string, string>> = {
  property: "the Hotel field",
  "date-order": "the Date order field",
  decimal: "the Decimal mark field",
  sheet: "the Sheet field",
  encoding: "the Encoding field",
  map: "the drop-downs under Columns",
  set: "the fields under Fixed values",
  value: "the drop-downs under Words",
  template: "the templates below",
  "skip-invalid": '"Import the good rows"',
};

export const inConsoleWords: Wording = (message) =>
  renamingFlags((flag) => FIELDS[flag])(
    message
      .replace(/^(?:Write )?--map( as|:)/, (_, rest) =>
        rest === ":" ? "Columns:" : "Write a column mapping as",
      )
      .replace(/(--date-order|--decimal) \w+ or (?:\1 )?\w+/g, "$1")
      .replace(/\b([Pp])ass (?=--)/g, (_, first) => (first === "P" ? "Use " : "use ")),
  );

/** Fields are named `map:TITLE`, `set:COLUMN` and `value:COLUMN:WORD`. */
export function mappingFrom(fields: Form["fields"]): MappingOptions {
  const pairs = (prefix: string): string[] =>
    Object.entries(fields)
      .filter(([name]) => name.startsWith(prefix))
      .map(([name, value]) => `${name.slice(prefix.length)}=${value}`);
  const lines = (fields.map ?? "").split(/\r?\n/).filter((line) => line.trim() !== "");
  return {
    ...parseMapping({ map: [...lines, ...pairs("map:")], set: pairs("set:"), value: pairs("value:") }),
    forget: fields.forget === "true",
  };
}

export async function viewOf({ table, recalled }: MappedTable): Promise<MappingView> {
  const { kind, header, mapping } = table;
  const rows = await sampleRows(table);
  const { used } = useOfColumns(header);
  const columns = header.titles.map((text, at) => {
    const title = text.trim();
    const readAs = Object.hasOwn(used, title) ? used[title] : undefined;
    return {
      title,
      readAs,
      samples: samplesOf(
        title,
        readAs,
        rows.map((row) => row[at] ?? ""),
      ),
    };
  });
  const words = (await unknownWords(table))
    // Anything else is a card or a note that has slipped into the column.
    .filter(({ word }) => excerpt(word) === word)
    .map(({ column, word }) => ({
      column,
      word,
      choices: choicesOf(kind, column) ?? [],
      means: mapping.values.findLast(
        (rule) => rule.column === column && foldValue(rule.theirs) === foldValue(word),
      )?.ours,
    }));
  const absent = Object.keys(kind.columns)
    .filter((name) => name !== "property" && (!header.places.has(name) || name in mapping.set))
    .map((name) => ({
      name,
      isNeeded: header.missing.includes(name) || name in mapping.set,
      choices: choicesOf(kind, name),
      fixed: mapping.set[name],
    }));
  const titled = columns.filter(
    ({ title }, at) => title && columns.findIndex((first) => first.title === title) === at,
  );
  return {
    isRecalled: recalled !== null,
    targets: readableColumns(kind),
    columns: titled.slice(0, MAX_COLUMNS_SHOWN),
    words,
    absent,
  };
}

/** Enough to know a column by. An admin has no need of a guest's whole name, or of any document. */
function samplesOf(title: string, readAs: string | undefined, cells: readonly string[]): string[] {
  if (readAs === undefined && SECRET_TITLE.test(foldTitle(title))) return ["Hidden"];
  const distinct = [...new Set(cells.filter(Boolean))].slice(0, SAMPLES);
  return distinct.map((cell) => excerpt(cell, isPersonal(readAs ?? "") ? 5 : 24));
}
