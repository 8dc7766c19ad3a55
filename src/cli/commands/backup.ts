import { type Command, Option } from "commander";
import type { BackupSummary } from "../backup/format.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { wrongUsage } from "../failure.ts";
import { groupCommand, type InGroup } from "../options.ts";
import { progress } from "../output.ts";

interface WithPassphrase {
  readonly passphraseFile?: string;
}

interface BackupOptions extends InGroup, WithPassphrase {
  readonly out?: string;
}

export function addBackupCommands(program: Command): void {
  groupCommand(program, "backup", "Copy a whole group, with its audit log, into one file.")
    .option("--out <file>", "the file to write, instead of stdout")
    .addOption(passphraseOption())
    .action(action(backup));
  program
    .command("restore <file>")
    .description("Restore a backup into an installation that does not have its group.")
    .addOption(passphraseOption())
    .action(action(restore));
}

function passphraseOption(): Option {
  return new Option(
    "--passphrase-file <file>",
    "a file with the passphrase, instead of HOTEL_TOOLS_BACKUP_PASSPHRASE or a prompt",
  );
}

async function backup({ options, json, api }: Invocation<BackupOptions>): Promise<Outcome | null> {
  const { group, out, passphraseFile } = options;
  if (json && out === undefined)
    throw wrongUsage("--json needs --out, since the backup itself would go to stdout.");
  const { choosePassphrase } = await import("../backup/passphrase.ts");
  const { fileSpool, openDestination } = await import("../backup/files.ts");
  const { takeBackup } = await import("../backup/take.ts");
  const server = api();
  const passphrase = await choosePassphrase(passphraseFile);
  const { writeLine, finish } = await openDestination(out);
  const summary = await takeBackup({ api: server, group, passphrase, spool: fileSpool(), writeLine });
  await finish();
  const text = `Backed up ${describe(summary)}.\nOnly its secrets are encrypted. Guests' data is not, so keep the file safe.`;
  if (out !== undefined) return { json: { ...resultOf(summary), file: out }, text };
  progress(text);
  return null;
}

async function restore({ args: [file = ""], options, api }: Invocation<WithPassphrase>): Promise<Outcome> {
  const { readPassphrase } = await import("../backup/passphrase.ts");
  const { linesOfBackup } = await import("../backup/files.ts");
  const { restoreBackup } = await import("../backup/put-back.ts");
  const lines = await linesOfBackup(file);
  const restored = await restoreBackup(api(), lines, await readPassphrase(options.passphraseFile));
  return {
    json: { ...resultOf(restored), resumed: restored.resumed, record: restored.record },
    text: `Restored ${describe(restored)}.\nEvery old credential is revoked. Make new keys, and invite people again.`,
  };
}

function resultOf({ manifest: { id, group, head }, counts }: BackupSummary): object {
  return { id, group, head, counts };
}

function describe({ manifest: { group, head }, counts }: BackupSummary): string {
  const bookings = (counts.bookings ?? 0).toLocaleString("en");
  return `${group} as it was at audit record ${head.seq} (bookings: ${bookings})`;
}
