import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../scripts/support/assistant.ts";
import { startOwnServer } from "../support/e2e/server.ts";

test("the real server enforces a guardrail service on loopback", { tags: ["slow"] }, async () => {
  const posts = [];
  const allow = (response) => response.end('{"allowed":true}');
  let answerAfter = allow;
  const mock = createServer(async (request, response) => {
    const body = await json(request);
    posts.push({ path: request.url, key: request.headers["x-api-key"], body });
    (body.stage === "post_call" ? answerAfter : allow)(response, body);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => mock.close().closeAllConnections());
  await once(mock, "listening");
  const address = `http://127.0.0.1:${mock.address().port}`;
  const vars = {
    SHIELD_MODE: "enforce",
    SHIELD_BASE_URL: address,
    SHIELD_API_KEY: "k-1",
    SHIELD_TIMEOUT_MS: 3000,
  };
  const server = await startOwnServer({ vars });
  onTestFinished(() => server.stop());
  const desk = await connect({ url: server.url, key: server.keys.front_desk });
  const credit = { booking_id: "BR-1042", amount: 10, reason: "Noise" };

  const result = await desk.call("lookup_booking", { booking_id: "BR-1042" });
  const [before, after] = posts;
  expect(before).toEqual({
    path: "/v1/shield/tool/check",
    key: "k-1",
    body: {
      request_id: expect.any(String),
      tenant_id: "coastal",
      user_id: expect.stringMatching(/^[0-9a-f]{64}$/),
      user_role: "front_desk",
      agent_key: "hotel-tools-mcp",
      stage: "pre_call",
      tool_name: "lookup_booking",
      tier: 1,
      scope: "bookings:read",
      tool_input: { booking_id: "BR-1042", limit: 20 },
    },
  });
  const body = { ...before.body, stage: "post_call", tool_output: result };
  expect(after).toEqual({ path: "/v1/shield/tool/output", key: "k-1", body });

  const stops = [
    ["denied: ", (response) => response.end('{"allowed":false}')],
    ["unavailable: ", (response) => response.writeHead(307, { Location: "/elsewhere" }).end()],
    ["unavailable: ", (response) => response.writeHead(200).write("{")],
  ];
  for (const [code, answer] of stops) {
    answerAfter = answer;
    await expect(desk.call("issue_credit_request", credit)).rejects.toThrow(code);
  }
  expect(posts.map(({ path }) => path)).not.toContain("/elsewhere");

  answerAfter = (response, { tool_output }) => {
    const sanitized_output = { ...tool_output, next_step: "[redacted]" };
    response.end(JSON.stringify({ allowed: true, action: "redact", sanitized_output }));
  };
  const issued = await desk.call("issue_credit_request", credit);
  expect(issued).toMatchObject({ status: "issued", duplicate: false, next_step: "[redacted]" });
  answerAfter = allow;
  expect((await desk.call("list_requests", { booking_id: "BR-1042" })).total_count).toBe(1);
  const { records } = await server.admin("GET", "/groups/coastal/audit");
  expect(records.map((record) => record.outside_check)).toContain("enforce pre:allow post:timeout");
  await desk.close();
});
