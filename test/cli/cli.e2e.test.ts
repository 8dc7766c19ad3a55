import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../scripts/support/assistant.ts";
import { runCli, spawnCli } from "../../scripts/support/cli.ts";
import { callCli } from "../support/e2e/cli.ts";
import { cliJson, newGroup, newGroupId, scratchFolder, server } from "../support/e2e/server.ts";

test("an operator sets up a group and a hotel, and changes them", async () => {
  const group = newGroupId();
  await cliJson(`group create ${group} --name`, "Harbour Hotels");
  await cliJson(`group update ${group} --public-endpoint on --public-daily-cap 70 --public-visitor-share 35`);
  expect((await cliJson("group list")).groups).toContainEqual(
    expect.objectContaining({
      id: group,
      name: "Harbour Hotels",
      public_endpoint: true,
      public_daily_cap: 70,
      public_visitor_share: 35,
    }),
  );

  const hotel = `quay --group ${group}`;
  await cliJson(`property add ${hotel} --name Quay --time-zone UTC --currency EUR --desk-daily-limit 9`);
  await cliJson(
    `property update ${hotel} --desk-booking-limit 75.5 --desk-daily-limit default --console-only-approvals on`,
  );
  expect((await cliJson(`property list --group ${group}`)).properties).toMatchObject([
    { id: "quay", desk_booking_limit: "75.50", desk_daily_limit: "250.00", console_only_approvals: true },
  ]);
});

test("a key works until it is rotated or revoked", async () => {
  const group = await newGroup();
  const first = await cliJson(
    `key create --group ${group} --role manager --email mia@example.com --properties beach --read-only --rate-limit 5`,
  );
  expect(first.key).toMatch(/^hmcp_manager_/);
  const second = await cliJson(`key rotate ${first.id} --group ${group}`);
  await expect(connect({ url: server.url, key: first.key })).rejects.toMatchObject({ code: 401 });
  const assistant = await connect({ url: server.url, key: second.key });
  await assistant.call("list_activities", { property: "beach" });

  await cliJson(`key revoke ${second.id} --group ${group}`);
  await expect(assistant.call("list_activities", { property: "beach" })).rejects.toThrow();
  const rights = { properties: ["beach"], read_only: true, rate_limit: 5, revoked_at: expect.any(String) };
  expect((await cliJson(`key list --group ${group}`)).keys).toMatchObject([rights, rights]);
});

test("a reply that is lost or cut short is asked for again, and nothing is done twice", {
  tags: ["slow"],
}, async () => {
  const group = await newGroup();
  const faults = [(reply) => reply.destroy(), (reply) => reply.write("{", () => reply.destroy())];
  const relay = createServer(async (request, reply) => {
    const { authorization, "idempotency-key": key } = request.headers;
    const answer = await fetch(server.url + request.url, {
      method: request.method,
      headers: { authorization, ...(key && { "Idempotency-Key": key }) },
      body: await text(request),
    });
    const body = await answer.text();
    (faults.shift() ?? (() => reply.writeHead(answer.status).end(body)))(reply);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void relay.close());
  await once(relay, "listening");

  const command = `key create --group ${group} --role manager --email mia@example.com --json`;
  const { stdout } = await callCli(
    [...command.split(" "), "--url", `http://127.0.0.1:${relay.address().port}`],
    {
      HOTEL_TOOLS_OPERATOR_KEY: server.operatorKey,
    },
  );
  expect((await cliJson(`key list --group ${group}`)).keys).toMatchObject([{ id: JSON.parse(stdout).id }]);
});

test("a person is added, disabled and enabled", async () => {
  const group = await newGroup();
  await cliJson(`person add dee@example.com --group ${group} --role front_desk --properties beach`);
  expect(await cliJson(`person disable dee@example.com --group ${group}`)).toMatchObject({ disabled: true });
  await cliJson(`person enable dee@example.com --group ${group}`);
  const { stdout } = await server.cli(["person", "list", "--group", group]);
  expect(stdout).toMatch(/dee@example\.com +- +no +front_desk \(beach\)/);
});

test.each([
  ["no-such-command", 2, "usage", "unknown command"],
  ["key", 2, "usage", "Name a command"],
  ["key create --group coastal --role guest", 2, "usage", "--email"],
  ["group list --url not-an-address", 2, "usage", "https://"],
  ["key list --group no-such-group", 1, "not_found", "group"],
  ["audit verify no-such-file", 1, "invalid", "no such file"],
])(
  "`%s` exits with %i, and says why in one JSON value",
  { tags: ["slow"] },
  async (line, exitCode, code, cause) => {
    const result = await runCli(["--json", ...line.split(" "), "--state", server.state]);
    expect(result.exitCode).toBe(exitCode);
    expect(JSON.parse(result.stdout)).toEqual({ error: { code, message: expect.stringContaining(cause) } });
    expect(result.stderr).toContain(cause);
    expect(result.stderr).not.toMatch(/^\s+at /m);
  },
);

test("with no server running, a command says how to start one", async () => {
  const result = await runCli(["group", "list", "--state", scratchFolder()]);
  expect(result).toEqual({ exitCode: 1, stdout: "", stderr: expect.stringContaining("hotel-tools serve") });
});

test("--url takes the operator key from the environment", async () => {
  const listWith = (key) =>
    callCli(["group", "list", "--url", server.url], { HOTEL_TOOLS_OPERATOR_KEY: key });
  expect((await listWith(server.operatorKey)).stdout).toContain("coastal");
  expect(await listWith(server.keys.manager)).toMatchObject({ exitCode: 1, stdout: "" });
});

test("text that is echoed cannot steer the terminal", async () => {
  const { stderr } = await callCli(["audit", "verify", "\u001b[2J\u009b\u202e"]);
  expect(stderr).toContain("\\u001b[2J\\u009b\\u202e");
});

test("a reader that leaves early causes no error", { tags: ["slow"] }, async () => {
  const child = spawnCli(["audit", "export", "--group", await newGroup(), "--state", server.state]);
  child.stdout.destroy();
  const [stderr, [exitCode]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect({ stderr, exitCode }).toEqual({ stderr: "", exitCode: 0 });
});
