import * as fc from "fast-check";
import { expect, test } from "vitest";
import { outcomeOf } from "../support/worker/assistant.ts";
import { newGroup } from "../support/worker/group.ts";
import { postMcp, toolCall } from "../support/worker/http.ts";

const MODERN = "2026-07-28";
const ENVELOPE = {
  "io.modelcontextprotocol/protocolVersion": MODERN,
  "io.modelcontextprotocol/clientInfo": { name: "tests", version: "1" },
  "io.modelcontextprotocol/clientCapabilities": {},
};
const METHODS = `initialize ping server/discover tools/list tools/call prompts/list prompts/get resources/list
  resources/read resources/templates/list resources/subscribe resources/unsubscribe subscriptions/listen
  completion/complete logging/setLevel tasks/get tasks/list tasks/result tasks/cancel roots/list elicitation/create
  sampling/createMessage notifications/initialized notifications/cancelled notifications/progress
  notifications/roots/list_changed constructor __proto__`.split(/\s+/);
const KEYS =
  `__proto__ constructor toString toJSON booking_id question limit cursor task requestId progressToken
  requestState inputResponses notifications protocolVersion capabilities clientInfo`.split(/\s+/);

/** JSON.stringify cannot write a number that overflows, so `textOf` puts it in. */
const HUGE = "a huge number";
const textOf = (message) => JSON.stringify(message).replaceAll(`"${HUGE}"`, "1e999");

const odd = fc.constantFrom(null, true, 0, -1, 1.5, 2 ** 64, HUGE, "", "B-1", "\ud800", "\0", [], [[]], {});
const objectOf = (value) =>
  fc.array(fc.tuple(fc.constantFrom(...KEYS), value), { maxLength: 3 }).map(Object.fromEntries);
const junk = fc.oneof(odd, objectOf(odd), objectOf(objectOf(odd)), fc.jsonValue({ maxDepth: 2 }));
/** Mostly right, so that a message gets far enough for its one wrong part to matter. */
const mostly = (right) =>
  fc.oneof({ weight: 12, arbitrary: right }, { weight: 2, arbitrary: junk }, fc.constant(undefined));

function messages(toolNames, meta) {
  const params = fc.record({
    name: mostly(fc.constantFrom(...toolNames, "__proto__")),
    arguments: mostly(objectOf(junk)),
    _meta: mostly(meta),
  });
  const extra = fc.oneof(fc.constant({}), objectOf(junk));
  return fc.record({
    jsonrpc: mostly(fc.constant("2.0")),
    id: mostly(fc.constantFrom(1, "a")),
    method: mostly(fc.oneof(fc.constant("tools/call"), fc.constantFrom(...METHODS))),
    params: mostly(fc.tuple(params, extra).map(([known, more]) => ({ ...known, ...more }))),
  });
}

function modernHeaders({ method, params }) {
  const asHeader = (value) => (typeof value === "string" && /^[\w/]+$/.test(value) ? value : "other");
  return {
    "MCP-Protocol-Version": MODERN,
    "Mcp-Method": asHeader(method),
    "Mcp-Name": asHeader(params?.name),
  };
}

const ERAS = {
  2025: { envelope: {}, headersOf: () => ({ "MCP-Protocol-Version": "2025-11-25" }) },
  2026: { envelope: ENVELOPE, headersOf: modernHeaders },
};

test.each(Object.keys(ERAS))("no %s message gives a 500, a hang or a trace", async (era) => {
  const { envelope, headersOf } = ERAS[era];
  const { key, tools } = await (await newGroup({ bookings: [{ booking_id: "B-1" }] })).as("manager");
  const meta = fc.oneof(
    { weight: 6, arbitrary: fc.constant(envelope) },
    objectOf(junk).map((more) => ({ ...envelope, ...more })),
    fc
      .tuple(fc.constantFrom(...Object.keys(ENVELOPE)), junk)
      .map(([name, value]) => ({ ...ENVELOPE, [name]: value })),
  );
  const everyMethod = METHODS.map((method) => [
    { jsonrpc: "2.0", id: 1, method, params: { _meta: envelope } },
  ]);
  let recorded = 0;

  const toolNames = tools.map(({ name }) => name);
  const answersPlainly = fc.asyncProperty(messages(toolNames, meta), async (message) => {
    const response = await postMcp(textOf(message), { key, headers: headersOf(message) });
    const text = await response.text();
    expect(response.status, text).toBeLessThan(500);
    expect(text).not.toMatch(
      /"internal: |"unavailable: |\bat .*:\d+:\d+|TypeError|RangeError|Cannot (read|convert)/,
    );
    if (text.includes("hotel-tools/receipt")) recorded += 1;
  });
  await fc.assert(answersPlainly, { seed: 6, numRuns: 300, examples: everyMethod, timeout: 10_000 });
  expect(recorded).toBeGreaterThan(20);
});

test.each(Object.keys(ERAS))(
  "%s arguments that are no object are refused, recorded and limited",
  async (era) => {
    const { envelope, headersOf } = ERAS[era];
    const group = await newGroup();
    const { key } = await group.as("front_desk", { rate_limit: 3 });
    const results = [];
    for (const args of ['{"booking_id": "B-1"}', ["B-1"], 7, true]) {
      const message = toolCall("lookup_booking", args);
      message.params._meta = envelope;
      results.push((await (await postMcp(message, { key, headers: headersOf(message) })).json()).result);
    }
    const outcomes = ["invalid", "invalid", "invalid", "rate_limited"];
    expect(results.map(outcomeOf)).toEqual(outcomes);
    expect(results[0].content[0].text).toContain("object");
    const records = (await group.records()).filter(({ tool }) => tool === "lookup_booking");
    expect(records.map(({ status }) => status)).toEqual(outcomes);
  },
);
