import { type Command, InvalidArgumentError, Option } from "commander";
import { causesOf } from "../../engine/importing/causes.ts";
import type { Kind } from "../../engine/importing/kind.ts";
import {
  describeMapping,
  type Mapping,
  type MappingPairs,
  parseMapping,
} from "../../engine/importing/mapping.ts";
import { describeTally, type ImportReport, type Remark } from "../../engine/importing/report.ts";
import type { TrackedOptions, TrackedReport } from "../../engine/importing/tracked.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { messageOf, wrongUsage } from "../failure.ts";
import { groupOption, type InGroup } from "../options.ts";
import { undoImport } from "./import-undo.ts";

type Options = Omit<TrackedOptions, keyof MappingPairs> &
  MappingPairs &
  Partial<InGroup> & { readonly template?: boolean };

const MAX_CAUSES_SHOWN = 50;

export function addImportCommand(program: Command): void {
  program
    .command("import <kind> [file]")
    .description(
      "Check a CSV, tab-separated, xlsx or xls file, and then load it. The kind says what the file " +
        'holds, such as properties, bookings or postings. "import undo ID" takes an import back, and with ' +
        "--dry-run only checks that it can. Only --template works without --group.",
    )
    .addOption(groupOption().makeOptionMandatory(false))
    .option("--property <id>", "the hotel that the whole file is for")
    .option("--dry-run", "check and count, but write nothing")
    .option("--skip-invalid", "write the good rows even if others are rejected")
    .addOption(new Option("--date-order <order>", "how to read 03/04/2026").choices(["dmy", "mdy"]))
    .addOption(new Option("--decimal <mark>", "how to read 1.234").choices(["point", "comma"]))
    .option(
      "--map <pair>",
      'read a column as one of ours, as in "Folio=booking_id"; may be repeated',
      collect("map"),
    )
    .option(
      "--set <pair>",
      'give every row one value, as in "outlet=Pool Bar"; may be repeated',
      collect("set"),
    )
    .option(
      "--value <rule>",
      'read a word as one of ours, as in "status:Im Haus=in_house"; may be repeated',
      collect("value"),
    )
    .option("--forget", "drop the mapping that is remembered for this hotel and header")
    .option("--sheet <name>", "the sheet of a workbook to read")
    .option("--encoding <name>", "the encoding of old text that is not Windows-1252, such as macintosh")
    .option("--complete", "the file holds every booking of its dates, so report those that it lacks")
    .option("--template", "print the columns of this kind")
    .action(action(runImportCommand));
}

function collect(flag: keyof MappingPairs): (pair: string, earlier?: string[]) => string[] {
  return (pair, earlier = []) => {
    try {
      parseMapping({ [flag]: [pair] });
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
    return [...earlier, pair];
  };
}

/** An unknown kind is a fault of the command line. */
export async function kindArgument(name: string): Promise<Kind> {
  const [{ FEATURES }, { kindNamed }] = await Promise.all([
    import("../../features.ts"),
    import("../../engine/importing/define.ts"),
  ]);
  try {
    return kindNamed(FEATURES, name);
  } catch (error) {
    throw wrongUsage(messageOf(error));
  }
}

async function runImportCommand({
  args: [name = "", file],
  options,
  api,
}: Invocation<Options>): Promise<Outcome> {
  if (name === "undo") return undoImport(file, options, api);
  const kind = await kindArgument(name);
  if (options.template) return templateOf(kind);
  if (file === undefined) throw wrongUsage("Name the file to import, or pass --template.");
  if (options.group === undefined) throw wrongUsage("Name the hotel group with --group.");
  const { importFile } = await import("../import-file.ts");
  const { map, set, ...others } = options;
  const report = await importFile(
    kind,
    file,
    { ...others, ...parseMapping(options), group: options.group },
    api(),
  );
  return { json: report, text: describe(report, options), failed: report.error !== undefined };
}

function templateOf(kind: Kind): Outcome {
  const columns = Object.keys(kind.columns);
  const required = columns.filter((name) => kind.columns[name]?.required);
  return { json: { columns, required }, text: columns.join(",") };
}

function describe(report: TrackedReport, { dryRun }: Options): string {
  const skipped = Object.entries(report.skipped).map(([cause, rows]) => `${cause} (${rows})`);
  const totals = Object.entries(report.control_totals).map(([currency, sum]) => `${sum} ${currency}`);
  return [
    ...listed(
      "Hotel",
      report.hotels.map(({ id, name }) => (name === id ? id : `${name} (${id})`)),
    ),
    ...(dryRun ? describeSource(report) : []),
    ...listMapping("Remembered choices used", report.recalled_mapping),
    ...listMapping("Now remembered", report.saved_mapping),
    ...listed("Columns left out", report.ignored_columns),
    ...listed("Rows skipped", skipped),
    ...listed("Control total", totals),
    ...listRemarks("rejected", report.rejected),
    ...listRemarks("warning", report.warnings),
    ...listed("Import id", report.import_id ? [report.import_id] : []),
    `${dryRun ? "Dry run: " : ""}${describeTally(report)}.`,
    ...(report.error ? [report.error.message] : []),
  ].join("\n");
}

function describeSource(report: ImportReport): string[] {
  const { format, layout, sheet, header_row, columns_used, date_order } = report;
  return [
    `Layout: ${layout} (${format}${sheet === null ? "" : `, sheet ${sheet}`}, header in row ${header_row})`,
    ...(date_order ? [`Dates: ${date_order === "dmy" ? "day" : "month"} first`] : []),
    "Columns used:",
    ...Object.entries(columns_used).map(([theirs, ours]) => `  ${theirs} -> ${ours}`),
  ];
}

function listed(label: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`${label}: ${items.join(", ")}`] : [];
}

function listMapping(label: string, mapping: Mapping | null): string[] {
  return mapping ? [`${label}: ${describeMapping(mapping).join("; ") || "nothing"}`] : [];
}

function listRemarks(label: string, remarks: readonly Remark[]): string[] {
  const causes = causesOf(remarks);
  const lines = causes
    .slice(0, MAX_CAUSES_SHOWN)
    .map(
      ({ count, rows, reason }) =>
        `${count === 1 ? `Row ${rows}` : `Rows ${rows} (${count})`} ${label}: ${reason}`,
    );
  const unshown = causes.length - lines.length;
  return unshown > 0 ? [...lines, `And ${unshown} more causes. --json lists them all.`] : lines;
}
