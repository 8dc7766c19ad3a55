import { type Command, Option } from "commander";
import type { ImportOptions } from "../../importing/importer.ts";
import type { Kind } from "../../importing/kind.ts";
import { describeTally, type ImportReport, type Remark } from "../../importing/report.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { messageOf, wrongUsage } from "../failure.ts";
import { groupOption, type InGroup } from "../options.ts";

type Options = ImportOptions & Partial<InGroup> & { readonly template?: boolean };

const MAX_REMARKS_SHOWN = 50;

export function addImportCommand(program: Command): void {
  program
    .command("import <kind> [file]")
    .description("load a CSV file of properties, bookings or activities")
    .addOption(groupOption().makeOptionMandatory(false))
    .option("--property <id>", "the hotel that the whole file is for")
    .option("--dry-run", "check and count, but write nothing")
    .option("--skip-invalid", "write the good rows even if others are rejected")
    .addOption(new Option("--date-order <order>", "how to read 03/04/2026").choices(["dmy", "mdy"]))
    .option("--encoding <name>", "for old text that is not Windows-1252, such as macintosh")
    .option("--template", "print the columns of this kind")
    .action(action(runImportCommand));
}

/** An unknown kind is a fault of the command line. */
export async function kindArgument(name: string): Promise<Kind> {
  const { kindNamed } = await import("../../importing/kinds/index.ts");
  try {
    return kindNamed(name);
  } catch (error) {
    throw wrongUsage(messageOf(error));
  }
}

async function runImportCommand({
  args: [name = "", file],
  options,
  api,
}: Invocation<Options>): Promise<Outcome> {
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

function describe(report: ImportReport, { dryRun }: Options): string {
  const ignored = report.ignored_columns;
  return [
    ...(ignored.length > 0 ? [`Columns left out: ${ignored.join(", ")}`] : []),
    ...listRemarks("rejected", report.rejected),
    ...listRemarks("warning", report.warnings),
    `${dryRun ? "Dry run: " : ""}${describeTally(report)}.`,
    ...(report.error ? [report.error.message] : []),
  ].join("\n");
}

function listRemarks(label: string, remarks: readonly Remark[]): string[] {
  const lines = remarks
    .slice(0, MAX_REMARKS_SHOWN)
    .map(({ row, reason }) => `Row ${row} ${label}: ${reason}`);
  const unshown = remarks.length - lines.length;
  return unshown > 0 ? [...lines, `And ${unshown} more. --json lists them all.`] : lines;
}
