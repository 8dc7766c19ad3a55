// @module-tag slow
// The live path, with the real SDK against a fake of the API on loopback. It shows nothing about a model.
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { signInToDemoAs } from "../../../scripts/support/demo-console.ts";
import { fails, fakeModel, says, stops } from "../../support/e2e/fake-model.ts";
import { startOwnServer } from "../../support/e2e/server.ts";

const property = "cape-harbour";
let model = null;
let server = null;
let person = null;

beforeAll(async () => {
  model = await fakeModel();
  const vars = {
    ANTHROPIC_API_KEY: "k-1",
    COPILOT_BASE_URL: model.url,
    COPILOT_MODEL: "m-1",
    COPILOT_TIMEOUT_MS: 4000,
  };
  server = await startOwnServer({ vars });
  person = await signInToDemoAs(server.url, "Thandi Nkosi");
});
afterAll(() => Promise.all([server?.stop(), model.close()]));
beforeEach(() => void model.requests.splice(0));

async function converse(...replies) {
  const path = await person.post("finance/copilot", { property, date: "2026-03-14" });
  const chat = {
    path,
    async send(form, fields, ...next) {
      model.replies.splice(0, Number.POSITIVE_INFINITY, ...next);
      await person.post(`${path}/${form}`, fields);
      chat.entries = (await (await person.get(`${path}/transcript.json`)).json()).entries;
    },
    decide: (fields, ...next) =>
      chat.send("decisions", { call_id: chat.entries.at(-1).callId, ...fields }, ...next),
  };
  await chat.send("questions", { question: "What is wrong?" }, ...replies);
  return chat;
}

const lastResults = () => model.requests.at(-1).messages.at(-1).content;

test("a read runs at once, a rejection goes back as such, and an invented amount is marked", async () => {
  const hold = [
    "propose_invoice_hold",
    { property, invoice_number: "CL-20931", reason: "Billed twice, R17,480.00" },
  ];
  const chat = await converse(
    says(["check_supplier_invoices", { property }]),
    says("R8,740.00 twice is R17,480.00.", hold),
  );
  const [first] = model.requests;
  expect(first).toMatchObject({ path: "/v1/messages", key: "Bearer k-1", model: "m-1", stream: true });
  expect(first.system[0].cache_control).toEqual({ type: "ephemeral" });
  expect(first.tools.map(({ name }) => name)).toContain("propose_journal");
  expect(JSON.parse(lastResults()[0].content).status).toBe("fail");
  const html = await (await person.get(chat.path)).text();
  expect(html).toContain("Live model");
  expect([...html.matchAll(/<mark[^>]*>([^<]*)/g)].map(([, text]) => text)).toEqual([
    "R17,480.00 (unverified)",
  ]);

  await chat.decide({ decision: "reject", note: "Two deliveries" }, says(hold), says("Understood."));
  expect(model.requests.at(-2).messages.at(-1).content).toMatchObject([
    { type: "tool_result", is_error: true, content: expect.stringMatching(/^rejected.*Two deliveries/) },
  ]);
  expect(lastResults()[0].content).toMatch(/^conflict: A person rejected/);
  expect(chat.entries.filter(({ kind }) => kind === "card")).toHaveLength(1);
});

test("an unknown tool waits for the person, and no click of theirs is the model's to make", async () => {
  const chat = await converse(
    says(["decide_fix", { decision: "approve" }], ["get_daily_report", { property }]),
  );
  expect(chat.entries.at(-1)).toMatchObject({ kind: "card", tool: "decide_fix", preview: null });
  expect(model.requests).toHaveLength(1);
  await chat.decide({ decision: "approve" }, says("Done."));
  expect(lastResults()).toMatchObject([
    { content: expect.stringMatching(/^invalid: No tool/) },
    { is_error: false },
  ]);
});

test.each([
  ["declined", [stops("refusal", "I", ["get_daily_report", { property }])]],
  ["cut off", [stops("max_tokens", "The", ["get_daily_report", { property }])]],
  ["overloaded", [fails(529), fails(529), fails(529)]],
  ["refused the key", [fails(401)]],
  ["too long", [() => {}]],
])("the person is told: %s", async (words, replies) => {
  const chat = await converse(...replies);
  expect(chat.entries.at(-1)).toEqual({ kind: "notice", text: expect.stringContaining(words) });
  expect(chat.entries.map(({ kind }) => kind)).not.toContain("call");
  await chat.send("questions", { question: "Again?" }, says("Yes."));
  expect(chat.entries.at(-1).parts).toEqual([{ text: "Yes.", unverified: false }]);
});

test("a model that never stops calling is stopped", async () => {
  const chat = await converse(...Array(20).fill(says(["get_daily_report", { property }])));
  expect(model.requests).toHaveLength(12);
  expect(chat.entries.at(-1).text).toContain("stopped after 12 steps");
});
