import { type Command, InvalidArgumentError, Option } from "commander";
import { type ColumnMap, parseColumnMap } from "../../engine/importing/column-map.ts";
import type { Kind } from "../../engine/importing/kind.ts";
import { describeTally, type ImportReport, type Remark } from "../../engine/importing/report.ts";
import type { TrackedOptions, TrackedReport } from "../../engine/importing/tracked.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { messageOf, wrongUsage } from "../failure.ts";
import { groupOption, type InGroup } from "../options.ts";
import { undoImport } from "./import-undo.ts";

type Options = TrackedOptions & Partial<InGroup> & { readonly template?: boolean };

const MAX_REMARKS_SHOWN = 50;

export function addImportCommand(program: Command): void {
  program
    .command("import <kind> [file]")
    .description(
      'load a CSV, text or Excel file of properties, bookings or activities; "import undo ID" takes one back',
    )
    .addOption(groupOption().makeOptionMandatory(false))
    .option("--property <id>", "the hotel that the whole file is for")
    .option("--dry-run", "check and count, but write nothing")
    .option("--skip-invalid", "write the good rows even if others are rejected")
    .addOption(new Option("--date-order <order>", "how to read 03/04/2026").choices(["dmy", "mdy"]))
    .addOption(new Option("--decimal <mark>", "how to read 1.234").choices(["point", "comma"]))
    .option("--map <pair>", 'read a column as one of ours: "Their column=ours"; repeatable', addToMap)
    .option("--sheet <name>", "the sheet of a workbook to read")
    .option("--encoding <name>", "for old text that is not Windows-1252, such as macintosh")
    .option("--complete", "the file holds every booking of its dates, so report those that it lacks")
    .option("--template", "print the columns of this kind")
    .action(action(runImportCommand));
}

function addToMap(pair: string, map: ColumnMap = {}): ColumnMap {
  try {
    return { ...map, ...parseColumnMap([pair]) };
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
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
  const report = await importFile(kind, file, { ...options, group: options.group }, api());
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

function listRemarks(label: string, remarks: readonly Remark[]): string[] {
  const lines = remarks
    .slice(0, MAX_REMARKS_SHOWN)
    .map(({ row, reason }) => `Row ${row} ${label}: ${reason}`);
  const unshown = remarks.length - lines.length;
  return unshown > 0 ? [...lines, `And ${unshown} more. --json lists them all.`] : lines;
}
