import { type Command, Option } from "commander";
import type { ErasureReport } from "../../features/erasure/operation.ts";
import { groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { wrongUsage } from "../failure.ts";
import { bodyOf, groupCommand, type InGroup } from "../options.ts";

type Options = InGroup & { readonly email?: string; readonly booking?: string };

export function addEraseCommand(program: Command): void {
  groupCommand(
    program,
    "erase",
    "Remove a guest's personal data for good. Amounts, dates and the audit log stay. Give either " +
      "--email or --booking.",
  )
    .addOption(
      new Option("--email <email>", "erase the guest with this email, at every hotel").conflicts([
        "booking",
        "property",
      ]),
    )
    .option("--booking <id>", "erase the guest from this one booking")
    .option("--property <id>", "the booking's hotel, when two hotels share its id")
    .option("--dry-run", "count, but erase nothing")
    .action(action(erase));
}

async function erase({ options, api }: Invocation<Options>): Promise<Outcome> {
  if ((options.email ?? options.booking) === undefined) throw wrongUsage("Give --email or --booking.");
  const report = await api().request<ErasureReport>(
    "POST",
    groupPath(options.group, "erase"),
    bodyOf(options),
  );
  return { json: report, text: describe(report) };
}

function describe(report: ErasureReport): string {
  const { bookings, other_bookings: others } = report;
  const lines = [
    report.dry_run ? "Dry run: this would erase the guest from" : "Erased the guest from",
    ...Object.entries(report.rows).map(([table, count]) => `  ${table.replaceAll("_", " ")}: ${count}`),
    `  mentions in other texts: ${report.mentions}`,
  ];
  if (bookings.length > 0) lines.push(`Bookings: ${bookings.join(", ")}`);
  if (report.kept_staff_identity) lines.push("They are also staff, and keep that name, email and access.");
  if (others > 0)
    lines.push(`Other bookings with the same email: ${others}. Use --email to erase those too.`);
  return lines.join("\n");
}
