// Tables and columns are read from the database, so a new one is planted and searched without being named here.
import { env } from "cloudflare:workers";
import { expect, onTestFinished, test } from "vitest";
import { allOf } from "../../../src/engine/feature.ts";
import { outlineOf, rulesOf } from "../../../src/engine/store/table.ts";
import { FEATURES } from "../../../src/features.ts";
import { mewsFake } from "../../support/pms/mews.ts";
import { everythingStored } from "../../support/worker/database.ts";
import { newGroup } from "../../support/worker/group.ts";
import { liveHotel } from "../../support/worker/pms.ts";

const NAME = "Ada Okafor";
const MARKER = /okafor/i;
const PLANTED = `With ${NAME}`;
/** Their triggers take no row that is not part of the chain. They are searched like the rest. */
const NOT_PLANTED = ["audit_log", "audit_segments"];
const DECLARED = new Map(allOf(FEATURES, "tables").map((table) => [outlineOf(table).name, table]));

async function tablesOfGroups() {
  const query =
    "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%hotel_group_id%' ORDER BY name";
  const names = (await env.DB.prepare(query).raw()).flat();
  const layouts = await env.DB.batch(names.map((name) => env.DB.prepare(`PRAGMA table_info(${name})`)));
  return names.map((name, place) => ({ name, columns: layouts[place].results }));
}

/** A row with the marker in every text column but those that `tie` it to someone. A table with one row a group may be full. */
function plant({ name, columns }, tie, ending) {
  const jsonColumns = outlineOf(DECLARED.get(name)).columns.filter(({ dataType }) => dataType === "json");
  const values = columns.map((column) => {
    if (column.name in tie) return tie[column.name];
    if (!/text/i.test(column.type)) return 1;
    const text = `${PLANTED} ${ending}`;
    return jsonColumns.some((json) => json.name === column.name) ? JSON.stringify([`Line\n${NAME}`]) : text;
  });
  return env.DB.prepare(`INSERT OR IGNORE INTO ${name} VALUES (${values.map(() => "?")})`).bind(...values);
}

/** A line for each table that has the marker: its name, and the columns. */
async function whereMarked(tables, groupId) {
  const reads = tables.map(({ name }) =>
    env.DB.prepare(`SELECT * FROM ${name} WHERE hotel_group_id = ?`).bind(groupId),
  );
  return (await env.DB.batch(reads)).flatMap(({ results }, place) => {
    const { name, columns } = tables[place];
    const marked = columns.filter((column) => results.some((row) => MARKER.test(row[column.name])));
    return marked.length > 0 ? `${name}: ${marked.map((column) => column.name).join(" ")}` : [];
  });
}

/** For each kind of file that has free text, a row with the marker in all of it. */
function markedFiles(bookingId) {
  const date = "2040-01-09";
  const rows = {
    bookings: [{ booking_id: "B2", guest_name: "Ben Roy", check_in: date, check_out: date }],
    postings: [
      { date, posting_id: "1", amount: 5, booking_id: "B2" },
      { date, posting_id: "2", amount: 7, booking_id: bookingId },
    ],
    bank_lines: [{ date, amount: 5 }],
    invoices: [{ date, supplier: "Florist", invoice_number: "F1", total: 5 }],
  };
  return allOf(FEATURES, "importKinds").flatMap(({ name, table, stored, columns }) => {
    const free = Object.keys(columns).filter((column) =>
      rulesOf(table).erasure.freeText?.columns.includes(stored[column]),
    );
    if (free.length === 0) return [];
    expect(rows, "add a row of this kind").toHaveProperty(name);
    const texts = Object.fromEntries(free.map((column) => [column, PLANTED]));
    return [[name, rows[name].map((row) => ({ property: "lodge", ...row, ...texts }))]];
  });
}

test("a name in every text column is left only where no guest's words are kept", async () => {
  const group = await newGroup({ bookings: [{ booking_id: "B1" }] });
  const tables = await tablesOfGroups();
  const plantable = tables.filter(({ name }) => !NOT_PLANTED.includes(name));
  const tie = { hotel_group_id: group.id, property_id: "beach" };
  // Jobs of a later test would trip over these rows.
  onTestFinished(() =>
    env.DB.batch(
      plantable
        .filter(({ name }) => name !== "hotel_groups")
        .map(({ name }) => env.DB.prepare(`DELETE FROM ${name} WHERE hotel_group_id = ?`).bind(group.id)),
    ),
  );
  await env.DB.batch(
    plantable.flatMap((table) => [
      plant(table, { ...tie, booking_id: "B1", email: "ada@example.com" }, "own"),
      plant(table, { ...tie, booking_id: "B2" }, "other"),
    ]),
  );
  const before = await whereMarked(tables, group.id);

  await group.api("POST", "/erase", { email: "ada@example.com" });

  const after = await whereMarked(tables, group.id);
  expect(after).not.toEqual(before);
  await expect(`${after.join("\n")}\n`).toMatchFileSnapshot("./left-alone.txt");
});

test("the same files and the same PMS bring nothing back, and erasing again works", {
  tags: ["slow"],
}, async () => {
  const hotel = await liveHotel(mewsFake);
  const { group, fake, stay } = hotel;
  const companion = fake.addStay({
    firstName: "Ben",
    lastName: "Roy",
    email: "ben@example.com",
    notes: PLANTED,
  });
  fake.addLine(companion, { amount: 9, text: PLANTED });
  fake.addLine(stay, { amount: 9, text: "Tea for Okafor" });
  await hotel.poll();
  const files = [
    [
      "bookings",
      [
        {
          property: "lodge",
          booking_id: "B1",
          guest_name: NAME,
          guest_email: stay.email,
          check_in: "2040-01-08",
          check_out: "2040-01-09",
        },
      ],
    ],
    ...markedFiles("B1"),
  ];
  const importAll = async () => {
    const reports = [];
    for (const [kind, rows] of files) reports.push(await group.load(kind, rows));
    return reports;
  };
  const tables = await tablesOfGroups();
  await importAll();
  const planted = (await whereMarked(tables, group.id)).map((line) => line.split(":")[0]);
  expect(planted).toEqual(expect.arrayContaining([...files.map(([kind]) => kind), "booking_terms"]));

  await group.api("POST", "/erase", { email: stay.email });
  expect(await whereMarked(tables, group.id)).toEqual([]);

  for (const report of await importAll())
    expect(report).toMatchObject({ created: 0, updated: 0, rejected: [] });
  await group.load("bank_lines", [
    { property: "lodge", date: "2041-01-01", amount: 1, description: "OKAFOR ADA" },
  ]);
  fake.change(stay, { total: 600 });
  fake.change(companion, { total: 601, notes: `${PLANTED}, and late` });
  await hotel.poll();
  expect(await everythingStored(group.id)).toContain("With [erased], and late");
  expect(await whereMarked(tables, group.id)).toEqual([]);

  const desk = await group.as("front_desk");
  for (const whom of [{ email: stay.email }, { booking: "B1" }]) {
    const reason = `Woken by ${NAME} (${Object.keys(whom)})`;
    await desk.call("issue_credit_request", { booking_id: companion.bookingId, amount: 1, reason });
    expect(await group.api("POST", "/erase", whom)).toMatchObject({ mentions: 1 });
    expect(await whereMarked(tables, group.id)).toEqual([]);
  }
});
