import { type Command, Option } from "commander";
import type { RetentionReport } from "../../features/erasure/retention.ts";
import { groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { wrongUsage } from "../failure.ts";
import { groupCommand, type InGroup, wholeNumber } from "../options.ts";

type Options = InGroup & { readonly days?: number; readonly off?: true; readonly dryRun?: true };

export function addRetentionCommand(program: Command): void {
  groupCommand(program, "retention", "Show or set how long after check-out personal data is kept.")
    .option("--days <days>", "erase each booking's personal data this long after check-out", wholeNumber)
    .addOption(new Option("--off", "erase nothing on a schedule").conflicts("days"))
    .option("--dry-run", "count the bookings that are past the period, but change nothing")
    .action(action(retention));
}

async function retention({ options, api }: Invocation<Options>): Promise<Outcome> {
  const { group, off, dryRun = false } = options;
  const days = off ? null : options.days;
  if (dryRun && days === undefined) throw wrongUsage("--dry-run goes with --days or --off.");
  const path = groupPath(group, "retention");
  const report = await (days === undefined
    ? api().request<RetentionReport>("GET", path)
    : api().request<RetentionReport>("PUT", path, { days, dry_run: dryRun }));
  return {
    json: report,
    text: `${dryRun ? "Dry run, so nothing was changed. With this setting:\n" : ""}${describe(report)}`,
  };
}

function describe({ days, bookings_due: due }: RetentionReport): string {
  if (days === null) return "Personal data is kept until you erase it.";
  return `Personal data is erased ${days} days after check-out. Bookings still to be erased: ${due}.`;
}
