import { expect, test } from "vitest";
import { cliJson, newGroup } from "../../support/e2e/server.ts";

test("the command line shows, tries, sets and turns off the retention period", async () => {
  const group = await newGroup();
  const daysAfter = async (flags) => {
    await cliJson(`retention --group ${group} ${flags}`);
    return (await cliJson(`retention --group ${group}`)).days;
  };

  expect(await daysAfter("--days 730 --dry-run")).toBeNull();
  expect(await daysAfter("--days 730")).toBe(730);
  expect(await daysAfter("--off")).toBeNull();
});
