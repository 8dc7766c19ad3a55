// No Cloudflare account is involved: a stand-in plays wrangler, and gives the tests' own server as the Worker's address.
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { requireSafe, splitSecrets } from "../../src/cli/deploy/settings.ts";
import { callCli } from "../support/e2e/cli.ts";
import { newGroupId, scratchFolder, server } from "../support/e2e/server.ts";

function newAccount(more = {}) {
  const file = join(scratchFolder(), "account.json");
  const read = () => JSON.parse(readFileSync(file, "utf8"));
  const empty = { url: server.url, databases: [], namespaces: [], groups: [], secrets: {}, ran: [] };
  writeFileSync(file, JSON.stringify({ ...empty, ...more }));
  const env = {
    HOTEL_TOOLS_WRANGLER: join(import.meta.dirname, "../support/e2e/stand-in-wrangler.mjs"),
    HOTEL_TOOLS_OPERATOR_KEY: server.operatorKey,
    STAND_IN_ACCOUNT: file,
  };
  const state = scratchFolder();
  return {
    read,
    state,
    change: (changes) => writeFileSync(file, JSON.stringify({ ...read(), ran: [], ...changes })),
    deploy: async (...args) =>
      JSON.parse((await callCli(["deploy", "--json", "--state", state, ...args], env)).stdout),
  };
}

test("a run that fails halfway is finished by the next, which makes nothing twice", async () => {
  const account = newAccount({ failing: "d1 migrations apply" });
  const first = [
    "--group",
    newGroupId(),
    "--admin",
    "Ana@example.com",
    "--var",
    "SHIELD_API_KEY=s-1",
    "--var",
    "POLICY_TOP_K=3",
  ];
  expect((await account.deploy(...first)).error.message).toMatch(
    /"wrangler d1 migrations" failed.*The account refuses/s,
  );

  account.change({ failing: null });
  const done = await account.deploy(...first);
  expect(done).toMatchObject({
    deployment: "real",
    url: server.url,
    invitation_url: expect.stringContaining("/invite/"),
  });
  const { ran, config, secrets } = account.read();
  expect(ran.filter((command) => /create|apply|deploy/.test(command))).toEqual([
    "d1 migrations apply",
    "deploy",
    "deploy",
  ]);
  expect(config).toMatchObject({
    d1_databases: [{ database_id: "d1-id" }],
    kv_namespaces: [{ id: "kv-id" }],
  });
  expect(config.vars).toEqual({ DEPLOYMENT: "real", BASE_URL: server.url, POLICY_TOP_K: "3" });
  expect(Object.keys(secrets)).toEqual([
    "SHIELD_API_KEY",
    "OPERATOR_KEY",
    "AUDIT_SIGNING_KEY",
    "CREDENTIALS_KEY",
  ]);
  const record = join(account.state, "deployments", "hotel-tools-mcp", "deployment.json");
  expect(readFileSync(record, "utf8")).not.toMatch(
    new RegExp(`s-1"|${secrets.AUDIT_SIGNING_KEY}|${secrets.CREDENTIALS_KEY}`),
  );
  if (process.platform !== "win32") expect(statSync(record).mode & 0o777).toBe(0o600);

  expect((await account.deploy(...first.slice(0, 4))).invitation_url).toBeNull();
  expect(account.read()).toMatchObject({ secrets, config: { vars: config.vars } });
  expect((await account.deploy("--demo")).error.message).toContain("is a real deployment, and stays one");
});

test("an update makes a missing CREDENTIALS_KEY, and one from a second machine keeps it", async () => {
  const earlier = { OPERATOR_KEY: server.operatorKey, AUDIT_SIGNING_KEY: "a".repeat(64) };
  const account = newAccount({ config: {}, secrets: earlier });
  const updateFrom = (state) => {
    const folder = join(state, "deployments", "hotel-tools-mcp");
    mkdirSync(folder, { recursive: true });
    const record = {
      kind: "real",
      url: server.url,
      operator_key: server.operatorKey,
      variables: {},
      keys: {},
    };
    writeFileSync(join(folder, "deployment.json"), JSON.stringify(record));
    return account.deploy("--state", state);
  };
  await updateFrom(account.state);
  const { secrets } = account.read();
  expect(secrets).toEqual({ ...earlier, CREDENTIALS_KEY: expect.stringMatching(/^[0-9a-f]{64}$/) });
  expect(await updateFrom(scratchFolder())).toMatchObject({ url: server.url });
  expect(account.read().secrets).toEqual(secrets);
});

test("a demo is loaded, and never on a database of real groups or over someone's Worker", async () => {
  const account = newAccount({ groups: [{ is_demo: 0 }] });
  expect((await account.deploy("--demo")).error.message).toContain("is a real deployment");
  expect(account.read().ran).not.toContain("deploy");
  account.change({ groups: [], config: {} });
  expect((await account.deploy("--demo")).error.message).toContain("this machine has no record of it");
  account.change({ config: null });
  expect(await account.deploy("--demo")).toMatchObject({ deployment: "demo", invitation_url: null });
  expect(account.read().config.vars.DEPLOYMENT).toBe("demo");
});

test("the real wrangler takes the config in a dry run, and the bundle is under 2 MB gzipped", {
  tags: ["slow"],
}, async () => {
  const state = scratchFolder();
  const run = await callCli(["deploy", "--dry-run", "--url", "https://tools.example.com", "--state", state]);
  expect(run.exitCode, run.stderr).toBe(0);
  const folder = join(state, "deployments", "hotel-tools-mcp");
  expect(JSON.parse(readFileSync(join(folder, "wrangler.json"), "utf8"))).toMatchObject({
    workers_dev: false,
    routes: [{ pattern: "tools.example.com", custom_domain: true }],
  });
  expect(gzipSync(readFileSync(join(folder, "bundle", "index.js"))).length).toBeLessThan(2_000_000);
  expect((await callCli(["deploy", "--url", "http://localhost:1", "--state", state])).stderr).toContain(
    "Unsafe in production",
  );
});

test.each([
  [{ DEPLOYMENT: "local" }, {}, "DEPLOYMENT follows --demo"],
  [{ CREDENTIALS_KEY: "a".repeat(64) }, {}, "CREDENTIALS_KEY is made here once"],
  [{ SHIELD_BASE_URL: "http://localhost:9000" }, {}, "SHIELD_BASE_URL must be a public https"],
  [{ ALLOWED_ORIGINS: "https://a.example, http://b.example" }, {}, "ALLOWED_ORIGINS must be"],
  [{ ANTHROPIC_API_KEY: "k" }, { DEPLOYMENT: "demo" }, "COPILOT_MESSAGES_PER_DAY"],
  [{ RATE_LIMIT_GUEST: "many" }, {}, "Bad setting: RATE_LIMIT_GUEST"],
])("%j is refused", (given, own, cause) => {
  expect(() => requireSafe({ ...own, ...Object.assign(...Object.values(splitSecrets(given))) })).toThrow(
    cause,
  );
});
