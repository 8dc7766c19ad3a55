import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { addDays } from "../../../src/kernel/dates.ts";
import { countEach, outcomeOf, race } from "../../support/worker/assistant.ts";
import { atConsole, formOn } from "../../support/worker/console.ts";
import { FOUR_PROBLEMS, newStory, property } from "../../support/worker/story.ts";

const FIXABLE = ["room_charges", "card_clearing", "supplier_invoices"];
const journal = (debit, credit = debit, more = {}) => ({
  property,
  lines: [
    { account: "Sales refunds", debit },
    { account: "1150", credit },
  ],
  reason: "A refund",
  ...more,
});

async function proposeFixOf(group, check) {
  const { fix } = (await group.check(check)).exceptions[0];
  return { ...(await group.finance.call(fix.tool, fix.arguments)), fix };
}

async function approve(browser, requestId) {
  const form = formOn(await browser.get(`requests/${requestId}`), "approve");
  return form && browser.post(form.action, form.fields);
}

test("a fix waits for a person, then the check passes and the ledger gets its lines", async () => {
  const group = await newStory();
  const filed = [];
  for (const check of FIXABLE) filed.push(await proposeFixOf(group, check));
  expect(filed.map(({ status }) => status)).toEqual(Array(3).fill("pending_approval"));
  const manager = await group.as("manager");
  for (const { request_id } of filed) {
    expect(outcomeOf(await manager.attempt("approve_credit_request", { request_id }))).not.toBe("ok");
    expect(await manager.refusal("update_request", { request_id, action: "complete" })).toMatch(/^denied/);
  }
  expect(await group.morning()).toEqual(FOUR_PROBLEMS);

  const browser = await atConsole(group, "manager");
  expect((await browser.get("requests")).text).toContain("Post Pool Bar check 50608");
  for (const { request_id } of filed) await approve(browser, request_id);
  expect(await group.morning()).toMatchObject(Object.fromEntries(FIXABLE.map((check) => [check, "pass"])));
  expect((await group.check("room_charges")).to_post).toMatchObject([{ request_id: filed[0].request_id }]);
  expect(parse((await browser.get("finance/to-post.csv")).html, { columns: true, bom: true })).toMatchObject([
    { kind: "folio_charge", room: "214", amount: "385.00", net: "334.78", vat: "50.22", currency: "ZAR" },
    {
      kind: "journal",
      account: "4900",
      debit: "20.00",
      credit: "",
      bank_line: expect.stringMatching(/^STMT/),
    },
    { kind: "journal", account: "1150", amount: "-20.00", debit: "", credit: "20.00" },
    { kind: "invoice_hold", invoice_number: "CL-20931", amount: "8740.00" },
  ]);

  const [{ request_id, fix }] = filed;
  await group.finance.call("update_request", { request_id, action: "mark_posted", reference: "PMS-1" });
  expect((await group.check("room_charges")).to_post).toEqual([]);
  expect(await group.finance.refusal(fix.tool, { ...fix.arguments, reason: "Again", room: "101" })).toMatch(
    /^conflict.*twice/,
  );
});

test("a journal must balance, use real accounts, give a reason, stay under the cap and clear what it names", {
  tags: ["slow"],
}, async () => {
  const group = await newStory();
  const refusal = (args) => group.finance.refusal("propose_journal", args);
  const { exception_id } = (await group.check("card_clearing")).exceptions[0];
  expect(await refusal(journal(20, 19.99))).toMatch(/^invalid.*does not balance/);
  expect(await refusal(journal(20, 20, { reason: " " }))).toMatch(/^invalid.*reason/);
  expect(await refusal(journal(1000.01))).toMatch(/^invalid.*cap of 1000.00 ZAR/);
  expect(await refusal(journal(5, 5, { exception_id }))).toMatch(/^invalid.*must credit 1150/);
  expect(await refusal(journal(5, 5, { exception_id: "card/2026-13-45/x" }))).toMatch(/^not_found/);
  expect(await refusal(journal(5, 5, { date: "2999-01-01" }))).toMatch(/future/);
  const lines = [
    { account: "Slush", debit: 5 },
    { account: "1150", credit: 5 },
  ];
  expect(await refusal(journal(5, 5, { lines }))).toMatch(/no account "Slush".*4900 Sales refunds/);
  await group.api("PATCH", `/properties/${property}`, { journal_cap: 2000 });
  expect((await group.finance.call("propose_journal", journal(1500))).status).toBe("pending_approval");
  // Without the exception's id, the journal is still known for its fix.
  const { request_id } = await group.finance.call("propose_journal", journal(20));
  expect((await group.check("card_clearing")).exceptions).toMatchObject([
    { request: { request_id }, fix: null },
  ]);
});

test("a rejected fix is refused in other words, and racing proposals file one", {
  tags: ["slow"],
}, async () => {
  const group = await newStory();
  const { request_id } = await proposeFixOf(group, "card_clearing");
  await group.finance.call("update_request", { request_id, action: "reject", note: "Ask the bar first" });
  expect(await group.finance.refusal("propose_journal", journal(20))).toMatch(/^conflict.*Ask the bar first/);
  expect(await group.morning()).toEqual(FOUR_PROBLEMS);

  const charge = (index) => ({ property, check_number: "50608", reason: `Try ${index}` });
  const results = await race(6, (index) => group.finance.attempt("propose_folio_charge", charge(index)));
  expect(countEach(results.map(outcomeOf))).toEqual({ ok: 1, conflict: 5 });
});

test("with a second person required nobody approves their own, and an import can overtake a fix", {
  tags: ["slow"],
}, async () => {
  const group = await newStory();
  await group.api("PATCH", "", { second_approver: true });
  const own = await atConsole(group, "finance", { email: group.finance.email });
  const other = await atConsole(group, "finance");
  const hold = await proposeFixOf(group, "supplier_invoices");
  expect(await approve(own, hold.request_id)).toBeUndefined();
  await approve(other, hold.request_id);
  expect((await group.morning()).supplier_invoices).toBe("pass");

  const { request_id, fix } = await proposeFixOf(group, "room_charges");
  const form = formOn(await other.get(`requests/${request_id}`), "approve");
  const late = {
    property,
    date: fix.arguments.date,
    posting_id: "late",
    amount: 385,
    room: "214",
    reference: "CHK 50608",
  };
  await group.load("postings", [late]);
  expect((await other.post(form.action, form.fields)).text).toContain("must not be posted twice");
  expect(await group.check("room_charges")).toMatchObject({ status: "pass", to_post: [] });
});

test("the check's own page shows the fix and takes the click, with no copilot", {
  tags: ["slow"],
}, async () => {
  const group = await newStory();
  const browser = await atConsole(group, "finance");
  const dashboard = await browser.get(`/console/${group.id}`);
  expect(dashboard.text).toMatch(/4 failed, 1 passed.*ZAR 385.00.*RevPAR/);
  expect(dashboard.text).not.toContain("Reset demo");
  expect((await browser.post("finance/reset-demo")).status).toBe(403);
  expect((await browser.get("finance?date=soon")).status).toBe(400);

  const path = `finance/checks/${property}/room_charges`;
  const { html, text } = await browser.get(path);
  expect(text).toMatch(/never reached the PMS.*VAT ZAR 50.22.*booking CH-3015/);
  const hidden = html.matchAll(/name="(call|seen|idempotency_key)" value="([^"]*)"/g);
  const fields = Object.fromEntries(
    [...hidden].map(([, name, value]) => [name, value.replaceAll("&quot;", '"')]),
  );
  const tampered = {
    ...fields,
    call: fields.call.replace('"reason"', '"room":"101","reason"'),
    decision: "approve",
  };
  expect((await browser.post(path, tampered)).status).toBe(409);
  const rejection = { ...fields, seen: "0".repeat(64), decision: "reject", note: "Paid in cash" };
  expect((await browser.post(path, rejection)).html).toMatch(/<details open.*value="Paid in cash"/);
  for (const _click of [1, 2]) {
    expect((await browser.post(path, { ...fields, decision: "approve" })).text).toMatch(
      /Pass.*still to be posted: 1/,
    );
  }
  const manager = await atConsole(group, "manager");
  expect((await manager.get(`finance/checks/${property}/ad_spend`)).text).toContain(
    "Finance staff propose the fixes",
  );
  expect((await (await atConsole(group, "front_desk")).get("finance")).status).toBe(403);
});

test("an approved charge that the PMS gets anyway leaves the ledger's file, and does not hide a second posting", {
  tags: ["slow"],
}, async () => {
  const group = await newStory();
  const browser = await atConsole(group, "finance");
  const { request_id, fix } = await proposeFixOf(group, "room_charges");
  await approve(browser, request_id);
  const { date } = fix.arguments;
  const post = (posting_id) =>
    group.load("postings", [
      { property, date, posting_id, amount: 385, room: "214", reference: "CHK 50608" },
    ]);
  await post("late");
  expect((await browser.get("requests/to-post")).text).toContain("The PMS already has this check");
  expect((await browser.get("finance/to-post.csv")).html).not.toContain(request_id);
  await post("again");
  expect(await group.check("room_charges")).toMatchObject({
    status: "fail",
    exceptions: [{ problem: "over", fix: null }],
  });
});

test("no fix comes back respelled or redated, none is filed on an open day, and each copy of a bill needs its hold", {
  tags: ["slow"],
}, async () => {
  const group = await newStory();
  const { finance } = group;
  const browser = await atConsole(group, "finance");
  const { request_id, fix } = await proposeFixOf(group, "room_charges");
  await finance.call("update_request", { request_id, action: "reject", note: "On the house" });
  expect(await finance.refusal(fix.tool, { ...fix.arguments, room: "0214" })).toMatch(/^conflict/);
  const today = addDays(fix.arguments.date, 1);
  expect(await finance.refusal(fix.tool, { ...fix.arguments, date: today })).toContain(
    "nothing has been imported",
  );
  await approve(browser, (await proposeFixOf(group, "card_clearing")).request_id);
  expect(await finance.refusal("propose_journal", journal(20, 20, { date: today }))).toMatch(/^conflict/);

  const bill = { property, date: addDays(today, -9), supplier: "Acme", invoice_number: "7", total: 100 };
  await group.load("invoices", [bill, bill, bill]);
  for (const left of ["8840.00", "8740.00"]) {
    await approve(browser, (await proposeFixOf(group, "supplier_invoices")).request_id);
    expect((await group.morning()).supplier_invoices).toBe(left);
  }
});
