import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connect } from "../../scripts/support/assistant.ts";
import { server } from "../support/e2e/server.ts";

test.each(["v1", "v2"])("the %s client lists and calls tools on the real server", async (sdk) => {
  const desk = await connect({ url: server.url, key: server.keys.front_desk, sdk });
  expect(desk.tools.map((tool) => tool.name)).toContain("issue_credit_request");

  const { bookings } = await desk.call("lookup_booking", { booking_id: "BR-1042" });
  expect(bookings).toMatchObject([{ booking_id: "BR-1042", property: "beach-resort" }]);
  const { passages } = await desk.call("search_policy", {
    question: "Is there parking?",
    property: "beach-resort",
  });
  expect(passages[0].text).toMatch(/park/i);
  const refusal = await desk.attempt("get_audit_log");
  expect(refusal).toMatchObject({ isError: true, content: [{ text: expect.stringMatching(/^denied:/) }] });
  await desk.close();
});

test("the public endpoint answers with no key, as localhost too", async () => {
  const visitor = await connect({
    url: server.url.replace("127.0.0.1", "localhost"),
    path: "/public/coastal/mcp",
  });
  const { activities } = await visitor.call("list_activities", { property: "beach-resort" });
  expect(activities).not.toHaveLength(0);
  await visitor.close();
});

test("no policy index can be downloaded, with or without a key", async () => {
  const indexes = readdirSync(join(server.state, "assets", "policy"));
  expect(indexes).toContain("coastal.json");
  const asManager = { Authorization: `Bearer ${server.keys.manager}` };
  for (const name of indexes) {
    for (const headers of [{}, asManager, { "Sec-Fetch-Mode": "navigate" }]) {
      expect((await fetch(`${server.url}/policy/${name}`, { headers })).status).toBe(404);
    }
  }
});
