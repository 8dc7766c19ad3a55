import { env } from "cloudflare:workers";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { allOf } from "../../../src/engine/feature.ts";
import { csvHeader, csvRows } from "../../../src/engine/importing/csv.ts";
import { kindNamed } from "../../../src/engine/importing/define.ts";
import { ImportedTable } from "../../../src/engine/importing/store.ts";
import { asOperator, perform } from "../../../src/engine/pipeline/operation.ts";
import { finishImport, importChunk, importSheet } from "../../../src/features/imports/operations/imports.ts";
import { FEATURES } from "../../../src/features.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { newGroup } from "../../support/worker/group.ts";
import { tryAdmin } from "../../support/worker/http.ts";

const HEADER = "booking_id,guest_name,check_in,check_out";
const STAY = { booking_id: "B1", guest_name: "Ada Okafor", check_in: "2026-03-14", check_out: "2026-03-17" };
const AT_BEACH = { ...STAY, property: "beach" };
const BEACH = { property: "beach", name: "Beach Hotel", time_zone: "America/New_York", currency: "USD" };

const upload = (group, path, file) => tryAdmin("POST", `/groups/${group.id}/imports/${path}`, file);
const exported = async (group, kind = "bookings") => (await group.api("GET", `/exports/${kind}`))[kind];
const sendChunk = (group, kind, ...records) =>
  group.api("POST", `/imports/${kind}/chunks`, {
    rows: records.map((cells, index) => ({ row: index + 2, cells })),
  });
const stored = (group, sql) => env.DB.prepare(`${sql} WHERE hotel_group_id = ?`).bind(group.id).raw();

describe("reading a file", () => {
  test("ids stay text, emails are lower-cased, and cards are masked in free text only", async () => {
    const group = await newGroup();
    const card = "4111111111111111";
    const file = `\uFEFFBooking ID,Guest Name,Arrival,Departure,Email,Reference,Notes,Passport\r
007,Zoë,14/03/2026,14/03/2026,ZOE@Example.com,${card},"Card ${card}\nthanks",X123\r\n`;

    const { body } = await upload(group, "bookings?property=lodge&date_order=dmy", file);

    expect(body).toMatchObject({ created: 1, rejected: [], ignored_columns: ["Passport"] });
    expect(await exported(group)).toMatchObject([
      {
        booking_id: "007",
        check_in: "2026-03-14",
        check_out: "2026-03-14",
        guest_email: "zoe@example.com",
        status: "confirmed",
        currency: "EUR",
        reference: card,
        notes: "Card [card ending 1111]\nthanks",
      },
    ]);
    expect(JSON.stringify(await group.records())).not.toMatch(/zoë|zoe@/i);
  });

  test("each bad row is named by its spreadsheet number, and stops the import unless skipped", async () => {
    const group = await newGroup();
    const dates = "2026-03-14,2026-03-17";
    const bad = [
      [`OK,Bo,${dates},beach,,,`, "duplicate: row 2"],
      [`A,,${dates},beach,,,`, "guest_name is required"],
      ["B,Bo,2026-02-30,2026-03-17,beach,,,", "not a day in the calendar"],
      ["C,Bo,2026-03-18,2026-03-17,beach,,,", "check_out is before check_in"],
      ["D,Bo,soon,later,beach,,,", "not a date"],
      [`E,Bo,${dates},nowhere,,,`, "no such hotel"],
      [`F,Bo,${dates},beach,maybe,,`, "status: unknown"],
      [`G,Bo,${dates},beach,,-6.38,`, "rate: -6.38 is negative"],
      [`H,Bo,${dates},beach,,50.005,`, "more decimals than USD"],
      [`I,Bo,${dates},beach,,50,EUR`, "not the hotel's currency"],
      [`J,Bo,${dates},beach,,1,200,USD`, "has 9 cells where the header has 8"],
    ];
    const top = [`${HEADER},property,status,rate,currency`, `OK,"Two\nlines",${dates},beach,,,`, ""];
    const file = [...top, ...bad.map(([line]) => line)].join("\n");
    const rejected = bad.map(([, why], index) => ({ row: index + 4, reason: expect.stringContaining(why) }));

    expect(await upload(group, "bookings", file)).toMatchObject({
      status: 422,
      body: { created: 0, rejected, error: { code: "invalid" } },
    });
    expect((await upload(group, "bookings?skip_invalid=true&dry_run=true", file)).body.created).toBe(1);
    expect(await exported(group)).toEqual([]);
    expect(await stored(group, "SELECT kind FROM feeds")).toEqual([]);

    expect((await upload(group, "bookings?skip_invalid=true", file)).body).toMatchObject({
      created: 1,
      rejected,
    });
    expect(await stored(group, "SELECT property_id, kind FROM feeds")).toEqual([["beach", "bookings"]]);
  });

  test("a file that cannot be read is refused with its cause", async () => {
    const group = await newGroup();
    for (const [path, file, cause] of [
      ["bookings", "", "empty"],
      ["bookings", "booking_id,guest_name\n", "no column check_in, check_out"],
      ["bookings", `${HEADER},arrival\n`, "two columns for check_in"],
      ["bookings", `${HEADER}\n`, "the property parameter"],
      ["bookings?property=beach", `${HEADER}\nD,Bo,03/04/2026,05/04/2026`, "date_order=dmy"],
      ["bookings?map=Nr%3Dbooking_id&map=Who%3Dguest_name", "Nr,Who\n", "no column check_in, check_out."],
      ["bookings?property=nowhere", `${HEADER}\n`, "no hotel nowhere"],
      ["bookings?property=beach", `${HEADER}\nB1,"Ada`, "Row 2 is not valid CSV"],
      ["bookings", new Uint8Array([0xff, 0xfe, 0x41]), "not valid UTF-16LE"],
      ["bookings", new Uint8Array(10 * 1024 * 1024 + 1), "limit of 10 MB"],
      ["bookings?dryrun=true", `${HEADER}\n`, "Unknown argument: dryrun"],
      ["minibars", "", "Choose from: properties"],
    ]) {
      expect((await upload(group, path, file)).body.error.message).toContain(cause);
    }
  });

  test("the server checks a chunk itself", async () => {
    const group = await newGroup();
    const tally = await sendChunk(group, "bookings", AT_BEACH, AT_BEACH, {
      ...AT_BEACH,
      booking_id: "B2",
      total: -1,
    });
    expect(tally).toMatchObject({ created: 1, rejected: [{ row: 3 }, { row: 4 }] });
    await expect(sendChunk(group, "bookings", ...Array(1001).fill(AT_BEACH))).rejects.toThrow("400");
  });

  test("a demo deployment takes no imports", async () => {
    const services = servicesOf(env);
    const settings = { ...services.settings, DEPLOYMENT: "demo" };
    const admin = await asOperator({ ...services, settings }, (await newGroup()).id);
    const kind = "bookings";
    await expect(importSheet(admin, kind, { sheets: [] }, {})).rejects.toThrow("takes no imports");
    await expect(perform(admin, importChunk, { kind, rows: [] })).rejects.toThrow("takes no imports");
    await expect(perform(admin, finishImport, { kind, properties: [] })).rejects.toThrow("takes no imports");
  });
});

describe("importing again", () => {
  test("only a real change raises the revision; an absent column keeps its value and a blank clears it", async () => {
    const group = await newGroup({ bookings: [{ booking_id: "B1", status: "in_house" }] });

    expect(await group.load("bookings", [AT_BEACH])).toMatchObject({ updated: 0, unchanged: 1 });
    expect(await stored(group, "SELECT revision FROM bookings")).toEqual([[0]]);

    expect(await group.load("bookings", [{ ...AT_BEACH, room: "9", phone: "" }])).toMatchObject({
      updated: 1,
    });
    expect(await exported(group)).toMatchObject([
      { room: "9", phone: null, total: "900.00", status: "in_house" },
    ]);
    expect(await stored(group, "SELECT revision FROM bookings")).toEqual([[1]]);
    expect((await stored(group, "SELECT term FROM booking_terms")).flat()).toEqual(["9", "ada", "okafor"]);
  });

  test("a known id may change its guest or its dates, but not both, and other groups keep theirs", async () => {
    const group = await newGroup({ bookings: [{ booking_id: "B1" }] });
    const other = await newGroup({ bookings: [{ booking_id: "B1" }] });
    const recycled = { ...AT_BEACH, guest_name: "Bo Lind", check_out: "2026-03-20" };

    await expect(group.load("bookings", [recycled])).rejects.toThrow("another guest on other dates");
    expect((await group.load("bookings", [{ ...AT_BEACH, guest_name: "Bo Lind" }])).updated).toBe(1);
    expect((await group.load("bookings", [recycled])).updated).toBe(1);
    expect(await exported(other)).toMatchObject([STAY]);
  });

  test("a total that falls below the credits granted is written and reported", async () => {
    const group = await newGroup({ bookings: [{ booking_id: "B1" }, { booking_id: "B2" }] });
    const desk = await group.as("front_desk");
    await desk.call("issue_credit_request", { booking_id: "B1", amount: 40, reason: "Noise" });

    const report = await group.addBookings(["B1", "B2"].map((id) => ({ booking_id: id, total: "39.99" })));

    expect(report).toMatchObject({
      updated: 2,
      warnings: [{ row: 2, reason: expect.stringContaining("credits") }],
    });
  });

  test("only a hotel without bookings can change its currency", async () => {
    const group = await newGroup({ bookings: [{ booking_id: "B1" }] });
    await expect(group.load("properties", [{ ...BEACH, currency: "JPY" }])).rejects.toThrow("with bookings");
    expect((await group.load("properties", [{ ...BEACH, property: "lodge" }])).updated).toBe(1);
  });

  test.each(allOf(FEATURES, "importKinds").map(({ name }) => name))(
    "amending %s seeks each record by its whole key",
    async (kind) => {
      const table = new ImportedTable(servicesOf(env).database("any"), kindNamed(FEATURES, kind));
      const { sql, params } = table
        .amend([{ before: {}, changed: {} }])
        .find((change) => change.kind === "write");
      const { results } = await env.DB.prepare(`EXPLAIN QUERY PLAN ${sql}`)
        .bind(...params)
        .all();
      const [, name] = /^UPDATE "?(\w+)/i.exec(sql.trim());
      const step = results.find(({ detail }) => detail.includes(` ${name} `));
      expect(step.detail.match(/=\?/g)).toHaveLength(1 + kindNamed(FEATURES, kind).key.length);
    },
  );

  /** Plans a chunk, lets `meanwhile` land first, then commits it. */
  async function overtaken(group, kind, cells, meanwhile) {
    const services = servicesOf(env);
    let rival = null;
    const commit = async (entry) => {
      rival ??= meanwhile();
      await rival;
      return services.commit(entry);
    };
    const admin = await asOperator({ ...services, commit }, group.id);
    return perform(admin, importChunk, { kind, rows: [{ row: 2, cells }] });
  }

  test("a chunk that loses a race is judged again", async () => {
    const inYen = { ...BEACH, currency: "JPY" };
    const [first, second, third] = [await newGroup(), await newGroup(), await newGroup()];
    const priced = { ...AT_BEACH, total: "9.50" };

    const tallies = [
      await overtaken(first, "properties", inYen, () => first.load("bookings", [priced])),
      await overtaken(second, "bookings", priced, () => second.load("properties", [inYen])),
      await overtaken(third, "bookings", priced, () => third.load("bookings", [priced])),
    ];

    expect(tallies).toMatchObject([
      { updated: 0, rejected: [{ reason: expect.stringContaining("with bookings") }] },
      { created: 0, rejected: [{ reason: expect.stringContaining("JPY") }] },
      { created: 0, unchanged: 1 },
    ]);
  });
});

describe("export", () => {
  test("whatever is stored comes back unchanged through CSV", async () => {
    const group = await newGroup();
    const unit = fc.constantFrom(..."=+-@'\",;\t\r\n 0a\\é😀");
    const texts = await fc.sample(fc.string({ unit, maxLength: 8 }), { seed: 2, numRuns: 200 });
    const rows = {
      properties: texts.slice(0, 20).map((city, n) => ({ ...BEACH, property: `p${n}`, city })),
      bookings: texts.map((text, n) => ({
        ...AT_BEACH,
        booking_id: `${text}#${n}`,
        notes: text,
        rate: n / 4,
      })),
      activities: texts.map((description, n) => ({
        property: "lodge",
        activity_id: `A${n}`,
        name: "Walk",
        days: "Fri, mon",
        description,
      })),
    };
    for (const [name, records] of Object.entries(rows)) {
      expect((await sendChunk(group, name, ...records)).created).toBe(records.length);
      const all = await exported(group, name);
      const file = csvHeader(kindNamed(FEATURES, name)) + csvRows(kindNamed(FEATURES, name), all);
      expect((await upload(group, name, file)).body).toMatchObject({ unchanged: all.length, rejected: [] });
    }
  });
});
