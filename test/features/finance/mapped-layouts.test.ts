import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { kindNamed } from "../../../src/engine/importing/define.ts";
import { FEATURES } from "../../../src/features.ts";
import { readLines } from "../../support/read-file.ts";

const read = (kind, lines, options) => readLines(kindNamed(FEATURES, kind), lines, options);
const sample = (name) => readFileSync(`test/fixtures/finance/${name}`, "utf8").trim().split("\n");

async function warningsWith(name, title, cell) {
  const [header, row] = sample(name);
  const { warnings, records } = await read(name.split("-")[0], [`${header},${title}`, `${row},${cell}`]);
  expect(records).toHaveLength(1);
  return warnings.map(({ reason }) => reason);
}

test("--set gives the zone that a file does not state", async () => {
  const lines = ["reporting_category,created,gross", "charge,2026-03-14 22:30,5"];
  const { records } = await read("settlements", lines, { set: { time_zone: "Asia/Tokyo" } });
  expect(records).toMatchObject([{ occurred_at: "2026-03-14T13:30:00.000Z" }]);
});

test("a processor's status is named only when it calls a row off", async () => {
  const name = "settlements-stripe-history.csv";
  expect(await warningsWith(name, "Status", "available")).toEqual([]);
  expect(await warningsWith(name, "Status", "failed")).toEqual([expect.stringContaining("a status")]);
});

test.each([
  ["Day,Campaign,Currency code,Cost,Campaign status", "2026-03-13,Autumn,EUR,5,Removed"],
  ["Reporting starts,Campaign name,Amount spent,Campaign delivery", "2026-03-13,Autumn,5,deleted"],
])("a campaign that has ended still cost its money: %s", async (...lines) => {
  expect(await read("ad_spend", lines)).toMatchObject({ warnings: [], records: [{ cost: "5.00" }] });
});

test.each(["49.00,30.00,18.00,0", "49.00,30.00,19.00,much"])(
  "a Square row with the figures %s is rejected once, and as a whole",
  async (figures) => {
    const lines = [
      "Date,Time,Transaction ID,Total Collected,Card,Cash,Tax",
      `2026-03-14,10:10,Q1,${figures}`,
    ];
    expect(await read("pos_checks", lines)).toMatchObject({ rejected: [{ row: 2 }], records: [] });
  },
);

test("a wrong report is named under a title, though it has none of our columns", async () => {
  const wrong = { name: "Summary", signature: [["Pickup"]], columns: {}, wrongReport: "Export the list." };
  const kind = { ...kindNamed(FEATURES, "budgets"), layouts: [wrong] };
  await expect(readLines(kind, ["March figures", "Pickup,Share", "4,5"])).rejects.toThrow("Export the list.");
});
