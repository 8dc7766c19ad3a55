import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runCli } from "../../../scripts/support/cli.ts";
import { cliJson, newGroup, scratchFolder, server, startOwnServer } from "../../support/e2e/server.ts";

const PASSPHRASE = "correct horse battery staple";
const BOOKINGS = `property,booking_id,guest_name,guest_email,check_in,check_out,status,total
beach,B-1,Zoë Okafor,zoe@example.com,2026-03-14,2026-03-17,confirmed,900.00
beach,B-2,Gone Person,gone@example.com,2026-03-14,2026-03-17,confirmed,450.00`;

test("a group moves to an empty installation, and an erased guest stays erased", {
  tags: ["slow"],
}, async () => {
  const [group, folder] = [await newGroup(), scratchFolder()];
  const [file, passphraseFile] = [join(folder, "group.jsonl"), join(folder, "passphrase")];
  writeFileSync(passphraseFile, `${PASSPHRASE}\n`);
  await server.admin("POST", `/groups/${group}/imports/bookings`, BOOKINGS);
  await cliJson(`erase --group ${group} --email gone@example.com`);

  // A real process, because a backup reads stdin and cleans up on exit.
  const backUp = (...args) => runCli(["backup", "--group", group, "--state", server.state, ...args]);
  expect((await backUp()).stderr).toContain("--passphrase-file");
  const backup = await backUp("--out", file, "--passphrase-file", passphraseFile, "--json");
  expect(backup.exitCode, backup.stderr).toBe(0);
  const made = JSON.parse(backup.stdout);
  expect(made.counts.bookings).toBe(2);
  if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);

  const empty = await startOwnServer({ demo: false });
  onTestFinished(() => empty.stop());
  const restored = await runCli(["restore", file, "--state", empty.state, "--json"], {
    HOTEL_TOOLS_BACKUP_PASSPHRASE: PASSPHRASE,
  });
  expect(JSON.parse(restored.stdout)).toMatchObject({ group, record: { seq: made.head.seq + 1 } });

  await empty.admin("POST", `/groups/${group}/imports/bookings`, BOOKINGS);
  const exporting = ["export", "bookings", "--group", group];
  const [original, copy] = await Promise.all([server.cli(exporting), empty.cli(exporting)]);
  expect(copy.stdout).toContain("Zoë Okafor");
  expect(copy.stdout).not.toContain("Gone Person");
  expect(copy.stdout).toBe(original.stdout);
});
