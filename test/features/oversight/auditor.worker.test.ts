import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { chainRecord } from "../../../src/engine/audit/record.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { behindTheTriggers } from "../../support/worker/database.ts";
import { newGroup } from "../../support/worker/group.ts";
import { lengthen } from "../../support/worker/long-log.ts";

const press = (browser, page, name) => browser.post(formOn(page, name).action, formOn(page, name).fields);
const check = (group, body = {}) => group.api("POST", "/audit/check", body);
const edit = (group, seq) =>
  behindTheTriggers(
    "UPDATE audit_log SET role = 'guest' WHERE hotel_group_id = ? AND seq = ?",
    group.id,
    seq,
  );

describe("verifying now", () => {
  test("finds an old edit, which then shows on both pages and in every download", async () => {
    const group = await newGroup();
    const browser = await atConsole(group, "auditor");
    await lengthen(group, 1060);
    const sound = await press(browser, await browser.get("audit"), "verify");
    expect(sound.text).toMatch(/Checked all 1,06\d records.*whole log finished on .* UTC/);

    await edit(group, 60);
    const unaware = await browser.get("audit/log");
    expect(unaware.html).not.toMatch(/intact|notice good/);
    const broken = /chain is broken at record 60/;
    expect((await press(browser, unaware, "verify")).text).toMatch(broken);
    expect((await browser.get("audit")).text).toMatch(broken);
    for (const path of ["log.csv?tool=group.create", "weeks.csv", "split_credits.csv"]) {
      const { html, headers } = await browser.get(`audit/${path}`);
      expect(headers.get("Content-Disposition")).toContain("CHAIN-BROKEN");
      expect(parse(html, { columns: true, bom: true }).at(-1).warning).toMatch(broken);
    }
    expect((await group.api("GET", "/audit")).first_bad_seq).toBe(60);
  }, 30_000);

  test(
    "shows its progress, and starts from the first record though a pass is under way",
    { tags: ["slow"] },
    async () => {
      const group = await newGroup();
      const browser = await atConsole(group, "auditor");
      await lengthen(group, 6100);
      const underWay = await press(browser, await browser.get("audit"), "verify");
      expect(underWay.text).toMatch(/Checked 6,000 of 6,10\d records/);
      expect((await press(browser, underWay, "verify")).text).toMatch(/Checked all 6,10\d records/);

      expect(await check(group)).toMatchObject({ finished: false, checked_through: 6000 });
      await edit(group, 7);
      expect(await check(group)).toMatchObject({ finished: true, first_bad_seq: 7 });
    },
    60_000,
  );

  test("finds a cut tail, and a rewrite with fresh hashes", async () => {
    const [cut, rewritten] = [await newGroup(), await newGroup()];
    const { records } = await check(cut);
    await behindTheTriggers("DELETE FROM audit_log WHERE hotel_group_id = ? AND seq >= ?", cut.id, records);
    expect((await check(cut)).first_bad_seq).toBe(records);

    const { records: last } = await check(rewritten);
    const [before, { hash, ...record }] = (await rewritten.api("GET", "/audit")).records.slice(last - 2);
    const forged = chainRecord({ ...record, role: "guest" }, before, record.at);
    await behindTheTriggers("DELETE FROM audit_log WHERE hotel_group_id = ? AND seq > ?", rewritten.id, last);
    const forge = "UPDATE audit_log SET role = 'guest', hash = ? WHERE hotel_group_id = ? AND seq = ?";
    await behindTheTriggers(forge, forged.hash, rewritten.id, last);
    expect((await check(rewritten)).first_bad_seq).toBe(last);
  });

  test("is not for other staff", async () => {
    const browser = await atConsole(await newGroup(), "manager");
    expect((await browser.post("audit/verify")).status).toBe(403);
  });
});

test("a booking is found in lower case, with the lookups that were turned away", async () => {
  const group = await newGroup({ bookings: [{ booking_id: "BR-1042" }] });
  const [auditor, elsewhere] = [
    await group.as("auditor"),
    await group.as("front_desk", { properties: ["lodge"] }),
  ];
  await auditor.refusal("lookup_booking", { booking_id: "br-1042" });
  const hidden = await elsewhere.refusal("lookup_booking", { booking_id: "BR-1042" });
  expect(await elsewhere.refusal("lookup_booking", { booking_id: "MY-TEXT" })).toBe(hidden);
  expect((await auditor.call("get_audit_log", { booking_id: "br-1042" })).records).toMatchObject([
    { code: "not_found", booking: "BR-1042", property: "beach" },
    { code: "denied", booking: "BR-1042", property: "beach" },
  ]);
  expect(JSON.stringify(await group.records())).not.toContain("MY-TEXT");
});

test("approvals by tool and in the console are found together, and lead to their credits", async () => {
  const stays = ["B1", "B2", "B3"];
  const group = await newGroup({ bookings: stays.map((booking_id) => ({ booking_id })) });
  const [desk, auditor, atDesk] = [
    await group.as("front_desk"),
    await group.as("auditor"),
    await atConsole(group, "manager"),
  ];
  const manager = await group.as("manager", { email: atDesk.email });
  const ids = [];
  for (const booking_id of stays) {
    const { request_id } = await desk.call("issue_credit_request", {
      booking_id,
      amount: 60,
      reason: "Noise.",
    });
    if (booking_id === "B2") await press(atDesk, await atDesk.get(`requests/${request_id}`), "approve");
    else await manager.call("approve_credit_request", { request_id });
    ids.unshift(request_id);
  }
  const found = [];
  for (let cursor: unknown; cursor !== null; ) {
    const page = await auditor.call("get_audit_log", { tool: "approve_credit_request", limit: 1, cursor });
    expect(page.total_count).toBe(3);
    found.push(...page.records.map(({ request }) => request));
    cursor = page.next_cursor;
  }
  expect(found).toEqual(ids);

  const browser = await atConsole(group, "auditor");
  const [, link] = /href="([^"]*audit\/approved[^"]*)"/.exec((await browser.get("audit")).html);
  const { text } = await browser.get(link.replaceAll("&amp;", "&"));
  expect(text.match(/REQ-\w+/g).sort()).toEqual(ids.toSorted());
  const trail = await browser.get(`audit/log?request_id=${ids[0].toLowerCase()}`);
  expect(trail.text).toContain("Records: 2");
  expect(trail.html).toContain('<option value="approve_credit_request"');
});

test("one view of the dashboard is one record", async () => {
  const group = await newGroup();
  const browser = await atConsole(group, "finance");
  const before = (await group.records()).length;
  expect((await browser.get("finance")).text).toContain("10 not checked");
  // The last is the test's own reading of the log.
  expect((await group.records()).slice(before, -1)).toMatchObject([{ tool: "show_dashboard", status: "ok" }]);
});

test("the log's page counts a single booking in the singular", async () => {
  const group = await newGroup({ bookings: [{ booking_id: "B1" }] });
  await group.api("POST", "/erase", { booking: "B1", dry_run: true });
  const { text } = await (await atConsole(group, "auditor")).get("audit/log?tool=erase");
  expect(text).toMatch(/1 booking(?!s)/);
});
