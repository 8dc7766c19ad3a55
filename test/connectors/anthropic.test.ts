import { afterAll, expect, test } from "vitest";
import { askModel } from "../../src/connectors/anthropic.ts";
import { readSettings } from "../../src/kernel/settings.ts";
import { fakeModel, says } from "../support/e2e/fake-model.ts";

const model = await fakeModel();
afterAll(model.close);

function ask(reply, variables = {}) {
  model.replies.push(reply);
  const settings = readSettings({ ANTHROPIC_API_KEY: "key", COPILOT_BASE_URL: model.url, ...variables });
  return askModel(
    settings,
    { instructions: "Help.", setting: "A hotel.", tools: [], messages: [] },
    () => {},
  );
}

const refuses = (status, message) => (response) =>
  response
    .writeHead(status, { "x-should-retry": "false" })
    .end(JSON.stringify({ type: "error", error: { message } }));

test.each(["wrkspc_01", undefined])("the workspace sent is %s", async (ANTHROPIC_WORKSPACE_ID) => {
  expect((await ask(says("Hello"), { ANTHROPIC_WORKSPACE_ID })).trouble).toBeUndefined();
  expect(model.requests.at(-1).workspace).toBe(ANTHROPIC_WORKSPACE_ID);
});

test.each([
  [400, "anthropic-workspace-id is required when authenticating", "ANTHROPIC_WORKSPACE_ID"],
  [404, "Workspace `wrkspc_01` not found.", "ANTHROPIC_WORKSPACE_ID"],
  [404, "model: m-1", "COPILOT_MODEL"],
  [429, "This workspace is over its rate limit.", "overloaded"],
])("status %i with %j names %s", async (status, message, named) => {
  expect((await ask(refuses(status, message))).trouble).toContain(named);
});
