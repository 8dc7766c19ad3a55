import type { Command } from "commander";
import { groupPath } from "../api.ts";
import { brokenAt } from "../broken-chain.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { Failure } from "../failure.ts";
import { groupCommand, type InGroup, wholeNumber } from "../options.ts";
import { progress } from "../output.ts";

type ArchiveOptions = InGroup & { readonly keep: number };

interface ArchiveStep {
  readonly archived_through: number;
  readonly goal: number;
  readonly first_bad_seq: number | null;
  readonly known_bad_seq: number | null;
}

export function addArchiveCommand(audit: Command): void {
  groupCommand(
    audit,
    "archive",
    "Move a group's older records from the database to the R2 bucket. It warns on stderr if a check " +
      "has found a break, and exits with 1 if a break stops it. With --json it prints " +
      "{archived_through}.",
  )
    .requiredOption("--keep <count>", "how many of the newest records stay in the database", wholeNumber)
    .action(action(archive));
}

async function archive({ options: { group, keep }, api }: Invocation<ArchiveOptions>): Promise<Outcome> {
  const next = (goal?: number): Promise<ArchiveStep> =>
    api().requestPatiently("POST", groupPath(group, "audit", "archive"), { keep, goal });
  let step = await next();
  while (step.first_bad_seq === null && step.archived_through < step.goal) {
    progress(
      `Archived ${step.archived_through.toLocaleString("en")} of ${step.goal.toLocaleString("en")} records.`,
    );
    step = await next(step.goal);
  }
  const { archived_through, first_bad_seq, known_bad_seq } = step;
  const text =
    archived_through === 0
      ? "No record is in the archive."
      : `Records 1 to ${archived_through} are in the archive.`;
  if (first_bad_seq !== null) {
    throw new Failure(
      "conflict",
      `The chain is broken at record ${first_bad_seq}, so archiving stopped. ${text}`,
    );
  }
  if (known_bad_seq) progress(`hotel-tools: ${brokenAt(known_bad_seq)}`);
  return { json: { archived_through }, text };
}
