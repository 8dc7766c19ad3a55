// @module-tag slow
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { stateFolder } from "../../../src/cli/state.ts";
import { behindTheServer, editRecord, lengthen } from "../../support/e2e/long-log.ts";
import { startOwnServer } from "../../support/e2e/server.ts";

test("audit check shows its progress and fails on an old edit, of which an export then warns", async () => {
  const own = await startOwnServer({});
  onTestFinished(() => own.stop());
  await own.admin("POST", "/groups", { id: "long", name: "Long Log" });
  behindTheServer(own, (database) => lengthen(database, "long", 6100));
  const audit = (...args) => own.cli(["audit", ...args, "--group", "long"]);

  expect(await audit("check")).toMatchObject({
    exitCode: 0,
    stderr: expect.stringMatching(/Checked 6,000 of 6,10\d records/),
    stdout: expect.stringMatching(/^Intact: no break in 6,10\d records, checked at 20/),
  });

  behindTheServer(own, (database) => editRecord(database, "long", 6050));
  const broken = await audit("check", "--json");
  expect(broken.exitCode).toBe(1);
  expect(JSON.parse(broken.stdout)).toMatchObject({ intact: false, first_bad_seq: 6050 });
  expect((await audit("export", "--after", "6090")).stderr).toContain("broken at record 6050");
}, 120_000);

test("with a segment damaged, an export keeps the rest and fails, and archiving goes on with a warning", async () => {
  const own = await startOwnServer({});
  onTestFinished(() => own.stop());
  await own.admin("POST", "/groups", { id: "gap", name: "Gap" });
  behindTheServer(own, (database) => lengthen(database, "gap", 30));
  await own.admin("POST", "/groups/gap/audit/archive", { keep: 0, goal: 20 });
  const [segment] = globSync(join(stateFolder(own.state).data, "v3/r2/*/blobs/*"));
  writeFileSync(segment, readFileSync(segment).reverse());
  const audit = (...args) => own.cli(["audit", ...args, "--group", "gap"]);

  const lines = await audit("export", "--after", "5");
  expect(lines).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("no records between 5 and 21"),
  });
  expect(JSON.parse(lines.stdout.split("\n")[0]).seq).toBe(21);
  const value = await audit("export", "--json");
  expect([value.exitCode, JSON.parse(value.stdout).error.code]).toEqual([1, "conflict"]);
  expect((await audit("export", "--after", "20")).exitCode).toBe(0);

  expect(await audit("archive", "--keep", "0")).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining("broken at record 1."),
  });
}, 120_000);
