// @module-tag slow
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../../../scripts/support/local-server.ts";
import { callCli } from "../../support/e2e/cli.ts";
import { crashUnderLoad, expectInLog } from "../../support/e2e/crash.ts";
import { logToConsole, scratchFolder, server } from "../../support/e2e/server.ts";

/** As the first release's own `backup` wrote it. It is never regenerated. */
const FIRST_BACKUP = join(import.meta.dirname, "../../fixtures/first-release-backup.jsonl");

async function printed(at, ...args) {
  const { exitCode, stdout, stderr } = await at.cli(args);
  expect(exitCode, stderr).toBe(0);
  return stdout;
}

/** Archives all of a log, then checks its export offline against the checkpoints. */
async function expectToArchiveAndVerify(at, group) {
  const { archived_through } = JSON.parse(
    await printed(at, "audit", "archive", "--group", group, "--keep", "0", "--json"),
  );
  const folder = scratchFolder();
  async function saved(command, ...args) {
    writeFileSync(join(folder, command), await printed(at, "audit", command, ...args));
    return join(folder, command);
  }
  const evidence = [
    "--checkpoint",
    await saved("checkpoints", "--group", group),
    "--public-key",
    await saved("public-key"),
  ];
  const log = await saved("export", "--group", group);
  const verdict = JSON.parse((await callCli(["audit", "verify", log, ...evidence, "--json"])).stdout);
  expect(verdict).toMatchObject({ intact: true, signer: "verified", starts_after: 0 });
  expect(verdict.signed_through).toBeGreaterThanOrEqual(archived_through);
  return archived_through;
}

test("a backup of the first release restores, archives and verifies", async () => {
  const restored = await callCli(["restore", FIRST_BACKUP, "--state", server.state, "--json"], {
    HOTEL_TOOLS_BACKUP_PASSPHRASE: "correct horse battery staple",
  });
  expect(restored.exitCode, restored.stdout).toBe(0);
  const { group, record } = JSON.parse(restored.stdout);
  expect(await expectToArchiveAndVerify(server, group)).toBeGreaterThanOrEqual(record.seq);
});

test.skipIf(process.platform === "win32")(
  "a server that is killed while it archives loses no record",
  async () => {
    const state = scratchFolder();
    async function start() {
      const started = await startServer({ state, demo: false, log: logToConsole });
      onTestFinished(() => started.stop());
      return started;
    }
    const doomed = await start();
    await doomed.admin("POST", "/groups", { id: "kept", name: "Kept" });

    // One step follows another with no pause, so the kill lands inside one.
    let archived = 0;
    async function archiveUntilCutOff() {
      for (;;) {
        const step = await doomed
          .admin("POST", "/groups/kept/audit/archive", { keep: 0 })
          .catch((error) => error);
        if (step instanceof Error) return step.message;
        archived = step.archived_through;
      }
    }
    const [receipts, cause] = await Promise.all([crashUnderLoad(doomed, "kept"), archiveUntilCutOff()]);
    expect(cause).toContain("No server answers");
    expect(archived).toBeGreaterThan(receipts[0].seq);
    await doomed.stop();

    const restarted = await start();
    await expectInLog(restarted, "kept", receipts);
    expect(await expectToArchiveAndVerify(restarted, "kept")).toBeGreaterThan(archived);
  },
);
