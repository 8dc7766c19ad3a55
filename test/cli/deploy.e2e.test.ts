// @module-tag slow
// No Cloudflare account is involved: a stand-in plays wrangler, and gives the tests' own server as the Worker's address.
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { requireSafe, splitSecrets } from "../../src/cli/deploy/settings.ts";
import { MIGRATIONS, migrationNames } from "../../src/cli/wrangler.ts";
import { callCli } from "../support/e2e/cli.ts";
import { fakeCloudflare } from "../support/e2e/fake-cloudflare.ts";
import { newGroupId, scratchFolder, server } from "../support/e2e/server.ts";

const SLOW = { tags: ["slow"] };
const PUBLIC = ["--var", "PUBLIC_URL=https://www.hotel.test"];
const firstAdmin = () => ["--group", newGroupId(), "--admin", "ana@example.com"];

async function newAccount(more = {}) {
  const file = join(scratchFolder(), "account.json");
  const read = () => JSON.parse(readFileSync(file, "utf8"));
  const databaseFile = join(scratchFolder(), "d1.sqlite");
  const empty = {
    url: server.url,
    databases: [],
    namespaces: [],
    buckets: [],
    secrets: {},
    domains: [],
    dns: {},
    ran: [],
  };
  const signedIn = { accounts: [{ id: "account-1", name: "Acme" }], subdomain: "acme" };
  writeFileSync(file, JSON.stringify({ ...empty, ...signedIn, databaseFile, ...more }));
  const cloudflare = await fakeCloudflare(read);
  const database = new DatabaseSync(databaseFile);
  onTestFinished(() => database.close());
  const env = {
    HOTEL_TOOLS_WRANGLER: join(import.meta.dirname, "../support/e2e/stand-in-wrangler.mjs"),
    HOTEL_TOOLS_OPERATOR_KEY: server.operatorKey,
    STAND_IN_ACCOUNT: file,
    CLOUDFLARE_ACCOUNT_ID: "",
    CLOUDFLARE_API_BASE_URL: cloudflare,
    HOTEL_TOOLS_DNS_URL: `${cloudflare}/dns-query`,
  };
  const state = scratchFolder();
  return {
    read,
    database,
    applied: () =>
      database
        .prepare("SELECT name FROM d1_migrations ORDER BY id")
        .all()
        .map(({ name }) => name),
    state,
    change: (changes) => writeFileSync(file, JSON.stringify({ ...read(), ran: [], ...changes })),
    deploy: async (...args) =>
      JSON.parse((await callCli(["deploy", "--json", "--state", state, ...args], env)).stdout),
  };
}

/** The database as the first release left it, with one real group. */
function asFirstRelease(database) {
  database.exec("CREATE TABLE d1_migrations (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE)");
  for (const name of migrationNames().slice(0, 2)) {
    database.exec(readFileSync(join(MIGRATIONS, name), "utf8"));
    database.prepare("INSERT INTO d1_migrations (name) VALUES (?)").run(name);
  }
  database.exec(
    "INSERT INTO hotel_groups (hotel_group_id, name, hash_key, is_demo, created_at) VALUES ('acme', 'Acme', 'k', 0, '2026-01-01')",
  );
}

test.each([
  [{ accounts: null }, "wrangler is not signed in"],
  [{ failing: "whoami" }, /"wrangler whoami" failed.*The account refuses/s],
  [{ accounts: ["a", "b"].map((id) => ({ id, name: id })) }, "Set CLOUDFLARE_ACCOUNT_ID"],
  [{ subdomain: null }, "dash.cloudflare.com/account-1/workers/onboarding"],
  [{ isTokenRefused: true }, /Could not check.*Authentication error/],
  [{ dns: { "www.hotel.test": "A" } }, "--take-hostname www.hotel.test"],
  [{ dns: { "www.hotel.test": "AAAA" } }, "is already in use"],
  [{ dns: { "www.hotel.test": "SERVFAIL" } }, "Could not check whether www.hotel.test is in use"],
])("with %j nothing is made, and the cause is named", SLOW, async (facts, cause) => {
  const account = await newAccount(facts);
  expect((await account.deploy(...firstAdmin(), ...PUBLIC)).error.message).toMatch(cause);
  expect(account.read()).toMatchObject({ databases: [], namespaces: [], domains: [] });
});

test("a hostname in use is taken only by name, and is then ours from any machine", SLOW, async () => {
  const account = await newAccount({ dns: { "www.hotel.test": "A" }, failing: "deploy" });
  const mistaken = ["--url", "https://www.hotel.test", "--take-hostname", "tools.hotel.test"];
  expect((await account.deploy(...firstAdmin(), ...mistaken)).error.code).toBe("conflict");

  account.change({ failing: null });
  await account.deploy(...firstAdmin(), ...PUBLIC, "--take-hostname", "www.hotel.test");
  expect(account.read().domains).toContain("www.hotel.test");
  expect(await account.deploy("--state", machineWithRecord())).toMatchObject({ url: server.url });
  expect(account.read().domains).toContain("www.hotel.test");
});

test("an account without R2 is deployed to, gets its bucket later, and then keeps it", async () => {
  const account = await newAccount({ failing: "r2 bucket create" });
  expect(await account.deploy(...firstAdmin())).toMatchObject({ url: server.url });
  expect(account.read().config.r2_buckets).toEqual([]);

  account.change({ failing: null });
  await account.deploy("--jurisdiction", "eu");
  const bound = [{ binding: "ARCHIVE", bucket_name: "hotel-tools-mcp-archive", jurisdiction: "eu" }];
  expect(account.read()).toMatchObject({ buckets: [bound[0].bucket_name], config: { r2_buckets: bound } });

  account.change({ failing: "r2 bucket info" });
  expect(await account.deploy()).toMatchObject({ url: server.url });
  expect(account.read()).toMatchObject({ buckets: [bound[0].bucket_name], config: { r2_buckets: bound } });
});

test("a run that fails halfway is finished by the next, which makes nothing twice", async () => {
  const account = await newAccount({ failingFile: "0002_" });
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
  expect((await account.deploy(...first)).error.message).toMatch(/"wrangler d1 execute" failed.*D1 reset/s);
  expect(account.applied()).toEqual(migrationNames().slice(0, 2));

  account.change({ failingFile: null });
  const done = await account.deploy(...first);
  expect(done).toMatchObject({
    deployment: "real",
    url: server.url,
    invitation_url: expect.stringContaining("/invite/"),
  });
  const { ran, config, secrets } = account.read();
  expect(ran.filter((command) => /create|apply|deploy/.test(command))).toEqual(["deploy", "deploy"]);
  expect(account.applied()).toEqual(migrationNames());
  expect(config).toMatchObject({
    limits: { cpu_ms: 120_000 },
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

function machineWithRecord() {
  const state = scratchFolder();
  const folder = join(state, "deployments", "hotel-tools-mcp");
  mkdirSync(folder, { recursive: true });
  const variables = { POLICY_TOP_K: "2" };
  const record = { kind: "real", url: server.url, operator_key: server.operatorKey, variables, keys: {} };
  writeFileSync(join(folder, "deployment.json"), JSON.stringify(record));
  return state;
}

test("an update of the first release adds what is new, and loses nothing", SLOW, async () => {
  const earlier = { OPERATOR_KEY: server.operatorKey, AUDIT_SIGNING_KEY: "a".repeat(64) };
  const vars = { DEPLOYMENT: "real", BASE_URL: server.url, POLICY_TOP_K: "4" };
  const resources = {
    databases: [{ name: "hotel-tools-mcp", uuid: "old-d1" }],
    namespaces: [{ title: "hotel-tools-mcp-oauth", id: "old-kv" }],
  };
  const account = await newAccount({ config: { vars }, secrets: earlier, ...resources });
  asFirstRelease(account.database);

  expect(await account.deploy("--state", machineWithRecord())).toMatchObject({ url: server.url });

  const { secrets, config } = account.read();
  expect(secrets).toEqual({ ...earlier, CREDENTIALS_KEY: expect.stringMatching(/^[0-9a-f]{64}$/) });
  expect(account.read()).toMatchObject(resources);
  expect(config).toMatchObject({
    vars,
    d1_databases: [{ database_id: "old-d1" }],
    kv_namespaces: [{ id: "old-kv" }],
  });
  // Cloudflare has run the first tag already, so a later class needs a tag of its own.
  expect(config.migrations[0]).toEqual({
    tag: "v1",
    new_sqlite_classes: ["Session", "Ledger", "Conversation"],
  });
  expect(config.migrations.flatMap((step) => step.new_sqlite_classes)).toEqual(
    config.durable_objects.bindings.map((binding) => binding.class_name),
  );
  expect(account.applied()).toEqual(migrationNames());
  expect(account.database.prepare("SELECT name FROM hotel_groups").all()).toEqual([{ name: "Acme" }]);

  expect(await account.deploy("--state", machineWithRecord())).toMatchObject({ url: server.url });
  expect(account.read().secrets).toEqual(secrets);
});

test("a demo is loaded, and never on a database of real groups or over someone's Worker", SLOW, async () => {
  const real = await newAccount();
  asFirstRelease(real.database);
  expect((await real.deploy("--demo")).error.message).toContain("is a real deployment");
  expect(real.read().ran).not.toContain("deploy");
  const account = await newAccount({ config: {} });
  expect((await account.deploy("--demo")).error.message).toContain("this machine has no record of it");
  account.change({ config: null });
  expect(await account.deploy("--demo")).toMatchObject({ deployment: "demo", invitation_url: null });
  expect(account.read().config.vars.DEPLOYMENT).toBe("demo");
});

test("the real wrangler takes the config in a dry run, and the bundle is under 2 MB gzipped", async () => {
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
