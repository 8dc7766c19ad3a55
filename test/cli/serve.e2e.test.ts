// @module-tag slow
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../scripts/support/assistant.ts";
import { runCli } from "../../scripts/support/cli.ts";
import { startServer } from "../../scripts/support/local-server.ts";
import { crashUnderLoad, descendantsOf, expectInLog, leaveNoticeUndelivered } from "../support/e2e/crash.ts";
import { logToConsole, scratchFolder, server, startOwnServer } from "../support/e2e/server.ts";

const WINDOWS = process.platform === "win32";

async function start(options) {
  const started = await startServer({ ...options, log: logToConsole });
  onTestFinished(() => started.stop());
  return started;
}

function answers({ url }) {
  return fetch(`${url}/healthz`).then(
    () => true,
    () => false,
  );
}

async function refusalOf(...args) {
  const { exitCode, stdout } = await runCli([
    "serve",
    "--json",
    "--port",
    "0",
    "--state",
    scratchFolder(),
    ...args,
  ]);
  expect(exitCode).toBe(1);
  return JSON.parse(stdout).error.message;
}

/** Shares the restarted server below, because a start is slow. */
async function expectEditsToShow(guest, folder) {
  const answer = async () =>
    (await guest.attempt("search_policy", { question: "dogs", property: "beach-resort" })).content[0].text;
  const shows = (text) => expect.poll(answer, { timeout: 20_000, interval: 250 }).toContain(text);
  const pets = (fee) => `---\naudience: guest\n---\n# Dogs\n\nDogs cost ${fee}.\n`;

  mkdirSync(folder);
  writeFileSync(join(folder, "pets.md"), pets(11));
  await shows("Dogs cost 11.");
  writeFileSync(join(folder, "pets.md.tmp"), pets(22));
  renameSync(join(folder, "pets.md.tmp"), join(folder, "pets.md"));
  await shows("Dogs cost 22.");
  rmSync(folder, { recursive: true });
  await shows("no pet fee");
}

test("connection.json has the address and a key for each role, for its owner alone", () => {
  const file = join(server.state, "connection.json");
  const connection = JSON.parse(readFileSync(file, "utf8"));
  expect(connection).toEqual({ url: server.url, operator_key: server.operatorKey, keys: server.keys });
  expect(Object.keys(connection.keys).sort()).toEqual([
    "auditor",
    "finance",
    "front_desk",
    "guest",
    "manager",
  ]);
  if (!WINDOWS) expect(statSync(file).mode & 0o777).toBe(0o600);
});

test.each([
  ["a bad setting", ["--var", "RATE_LIMIT_GUEST=many"], "RATE_LIMIT_GUEST must be a whole number"],
  ["an unknown setting", ["--var", "RATE_LIMIT_GEST=5"], "RATE_LIMIT_GEST is unknown"],
  ["a missing policy folder", ["--policy", "no-such-folder"], "no-such-folder"],
  ["a port in use", ["--port", new URL(server.url).port], "is in use"],
])("%s stops the start, and is named", async (_, args, cause) => {
  expect(await refusalOf(...args)).toContain(cause);
});

test("a second server on one state folder is refused, and leaves the first alone", async () => {
  expect(await refusalOf("--state", server.state)).toContain("already running");
  expect((await server.cli(["group", "list"])).exitCode).toBe(0);
});

test.skipIf(WINDOWS)("killing wrangler alone ends workerd too", async () => {
  const own = await startOwnServer({ demo: false });
  onTestFinished(() => own.stop());
  const [wrangler] = descendantsOf(descendantsOf(own.pid).at(-1)).slice(-1);
  expect(execFileSync("ps", ["-ww", "-o", "args=", "-p", wrangler], { encoding: "utf8" })).toContain(
    "dev --local",
  );

  process.kill(wrangler, "SIGKILL");

  await expect.poll(() => answers(own), { timeout: 20_000 }).toBe(false);
});

test("a restart keeps data, keys, every receipt and every notice, and no way of stopping leaves a server behind", async () => {
  const state = scratchFolder();
  // As an earlier release left it.
  const earlier = { operator_key: `hmcp_operator_${"k".repeat(43)}`, signing_key: "a".repeat(64), keys: {} };
  writeFileSync(join(state, "secrets.json"), JSON.stringify(earlier));
  const credentialsKey = () =>
    /^CREDENTIALS_KEY='([0-9a-f]{64})'$/m.exec(readFileSync(join(state, "worker", ".dev.vars"), "utf8"))[1];
  const first = await start({ state });
  const firstKey = credentialsKey();
  await first.admin("POST", "/groups", { id: "kept", name: "Kept" });
  let receipts = [];
  let notice = null;
  // Windows has no signals: any kill there is the last kind.
  if (!WINDOWS) {
    expect(await first.stop("SIGTERM")).toBe(0);
    expect(existsSync(join(state, "connection.json"))).toBe(false);

    const doomed = await start({ state });
    notice = await leaveNoticeUndelivered(doomed, "kept");
    receipts = await crashUnderLoad(doomed, "kept");
    await doomed.stop();
    notice.mendWebhook();
  }
  await first.stop();
  await expect.poll(() => answers(first), { timeout: 20_000 }).toBe(false);

  const policy = scratchFolder();
  mkdirSync(join(policy, "kept"));
  writeFileSync(join(policy, "kept", "pets.md"), "# Pets\n\nDogs are welcome.\n");
  const second = await start({ state, policy, vars: { POLICY_TOP_K: 1, RATE_LIMIT_GUEST: 600 } });
  expect(second).toMatchObject({ keys: first.keys, operatorKey: first.operatorKey });
  expect(credentialsKey()).toBe(firstKey);
  expect((await second.admin("GET", "/groups")).groups.map((group) => group.id)).toContain("kept");
  await expectInLog(second, "kept", receipts);
  // Cron never fires locally, so serve must: the hourly checkpoint shows that it did.
  const toolsLogged = async () =>
    (await second.admin("GET", "/groups/kept/audit")).records.map(({ role, tool }) => `${role} ${tool}`);
  await expect.poll(toolsLogged, { timeout: 20_000, interval: 500 }).toContain("system audit.checkpoint");
  expect(existsSync(join(state, "assets", "policy", "kept.json"))).toBe(true);
  const guest = await connect({ url: second.url, key: first.keys.guest });
  const { passages } = await guest.call("search_policy", {
    question: "pets and parking",
    property: "beach-resort",
  });
  expect(passages).toHaveLength(1);
  await expectEditsToShow(guest, join(policy, "coastal"));
  await notice?.expectArrival(second);

  await second.stop("SIGKILL");
  await expect.poll(() => answers(second), { timeout: 20_000 }).toBe(false);
});
