import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { LogVerifier } from "../../../src/engine/audit/log-verifier.ts";
import { runJobs } from "../../../src/engine/jobs/run.ts";
import { servicesOf } from "../../../src/wiring.ts";
import { behindTheTriggers } from "../../support/worker/database.ts";
import { newGroup } from "../../support/worker/group.ts";
import { admin, tryAdmin } from "../../support/worker/http.ts";
import { overrideSettings } from "../../support/worker/settings.ts";

const ADDRESS = "http://127.0.0.1:9/secret-path";

/** Gives the public key. */
async function signWith(digit) {
  await overrideSettings({ AUDIT_SIGNING_KEY: digit.repeat(64) });
  return (await admin("GET", "/public-key")).public_key;
}

function anHourPasses({ id }) {
  const services = servicesOf(env);
  return runJobs(services, id);
}

const stored = async (group) => (await group.api("GET", "/checkpoints")).checkpoints;
const exported = async (group) => (await group.api("GET", "/audit")).records;
const refusal = async ({ id }) => (await tryAdmin("POST", `/groups/${id}/checkpoints`)).body.error;

function verify(records, checkpoints, publicKeys) {
  const verifier = new LogVerifier({ checkpoints, publicKeys, receipts: [] });
  for (const record of records) verifier.add(record);
  return verifier.verdict();
}

function errorsLogged() {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  return () => JSON.stringify(logged.mock.calls);
}

test("a checkpoint matches an export made just before it or after it, across a change of key", async () => {
  const group = await newGroup();
  const oldKey = await signWith("a");
  const before = await exported(group);
  const first = await group.api("POST", "/checkpoints");
  expect(verify(before, [first], [oldKey])).toMatchObject({ intact: true, signed_through: before.length });

  const newKey = await signWith("b");
  const both = [first, await group.api("POST", "/checkpoints")];
  const after = await exported(group);
  expect(await stored(group)).toEqual(both);
  expect(verify(after, both, [oldKey, newKey])).toMatchObject({ intact: true, signer: "verified" });
  expect(verify(after, both, [newKey]).problem).toContain(first.key_id);
});

test("each hour signs once, though nothing happened, and only for its own group", async () => {
  const [group, other] = [await newGroup(), await newGroup()];
  const key = await signWith("a");
  expect([await anHourPasses(group), await anHourPasses(group)]).toEqual([0, 0]);
  const checkpoints = await stored(group);
  expect(checkpoints).toHaveLength(2);
  expect(verify(await exported(group), checkpoints, [key]).intact).toBe(true);
  expect(await stored(other)).toEqual([]);
});

test("without a key the hour passes quietly, and asking names the fix", async () => {
  const group = await newGroup();
  expect(await anHourPasses(group)).toBe(0);
  expect(await refusal(group)).toMatchObject({
    code: "unavailable",
    message: expect.stringContaining("secret put AUDIT_SIGNING_KEY"),
  });
  expect(await stored(group)).toEqual([]);
});

test("a log that lost the last checkpoint's head is not signed", async () => {
  const group = await newGroup();
  const logged = errorsLogged();
  await signWith("a");
  const { size } = await group.api("POST", "/checkpoints");
  const rewrite = "UPDATE audit_log SET hash = ? WHERE hotel_group_id = ? AND seq = ?";
  await behindTheTriggers(rewrite, "f".repeat(64), group.id, size);
  expect((await refusal(group)).code).toBe("conflict");
  await anHourPasses(group);
  expect(logged()).toContain("no longer holds");
  expect(await stored(group)).toHaveLength(1);
});

test("each checkpoint is posted to the group's address, and a failure there fails nothing", async () => {
  const fetched = vi.spyOn(globalThis, "fetch").mockImplementation(async () => new Response("ok"));
  onTestFinished(() => fetched.mockRestore());
  const group = await newGroup();
  await signWith("a");
  const plain = await tryAdmin("PUT", `/groups/${group.id}/checkpoint-url`, { url: "http://vault.example/" });
  expect(plain.body.error.code).toBe("invalid");
  expect(await group.api("PUT", "/checkpoint-url", { url: ADDRESS })).toEqual({ host: "127.0.0.1:9" });
  await anHourPasses(group);
  await vi.waitFor(() => expect(fetched).toHaveBeenCalledTimes(1), 10_000);

  fetched.mockImplementation(() => Promise.reject(new Error(`Cannot load ${ADDRESS}`)));
  await group.api("POST", "/checkpoints");
  const deliveries = async () => JSON.stringify(await group.api("GET", "/deliveries"));
  await vi.waitFor(async () => expect(await deliveries()).toContain("did not answer"), 10_000);
  expect(await deliveries()).not.toContain("secret-path");
  const posts = fetched.mock.calls.map(([url, { body }]) => [url, JSON.parse(body)]);
  expect(posts).toEqual((await stored(group)).map((checkpoint) => [ADDRESS, checkpoint]));
  await group.api("DELETE", "/checkpoint-url");
  expect(await group.api("GET", "/checkpoint-url")).toEqual({ host: null });
});
