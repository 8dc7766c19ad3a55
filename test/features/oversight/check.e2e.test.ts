// @module-tag slow
import { expect, onTestFinished, test } from "vitest";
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
