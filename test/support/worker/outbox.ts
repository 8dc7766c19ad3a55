import { evictDurableObject, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { onTestFinished, vi } from "vitest";
import { ABORT_REASON } from "./expected-noise.ts";

export const ledgerOf = (group) => env.LEDGERS.getByName(group.id);

export const alarmOf = (group) => runInDurableObject(ledgerOf(group), (_, { storage }) => storage.getAlarm());

/** Under a clock that is set to the future no alarm rings by itself. This rings it, but only if it is due. */
export async function ringIfDue(group) {
  const alarm = await alarmOf(group);
  return alarm !== null && alarm <= Date.now() && runDurableObjectAlarm(ledgerOf(group));
}

/** Keeps ringing whatever is due until `check` passes. Unlike `vi.waitFor`, it leaves the clock alone. */
export async function ringUntil(group, check) {
  for (let triesLeft = 500; ; triesLeft--) {
    await ringIfDue(group);
    try {
      return await check();
    } catch (error) {
      if (triesLeft === 0) throw error;
    }
    await scheduler.wait(10);
  }
}

export async function abort(stub) {
  await runInDurableObject(stub, (_, state) => state.abort(ABORT_REASON)).catch(ignoreAbort);
}

export function ignoreAbort(error) {
  if (!String(error).includes(ABORT_REASON)) throw error;
}

export async function evict(stub) {
  // Only a running object can be evicted.
  await runInDurableObject(stub, () => {});
  await evictDurableObject(stub);
}

/** Addresses that live in a stubbed `fetch` until the test ends, so that nothing leaves the Worker. */
export function fakeAddresses() {
  const addresses = new Map();
  const stub = vi.spyOn(globalThis, "fetch").mockImplementation(async (url, { body, headers }) => {
    const address = addresses.get(url);
    address.bodies.push(body);
    return address.answer(body, headers);
  });
  onTestFinished(async () => {
    // What is still queued would otherwise be tried during a later test.
    for (const { remove } of addresses.values()) await remove();
    stub.mockRestore();
  });

  async function add(group, path, settings) {
    const url = `https://chat.example/${group.id}${path}/secret-path`;
    const remove = () => group.api("DELETE", path);
    addresses.set(url, { url, remove, bodies: [], answer: () => new Response("ok") });
    await group.api("PUT", path, { url, ...settings });
    return addresses.get(url);
  }
  // Each gives `{url, bodies, answer}`. Replace `answer` to make it fail.
  return {
    webhook: (group, format = "slack") => add(group, "/webhook", { format }),
    checkpointUrl: (group) => add(group, "/checkpoint-url"),
    logService: (group, settings) => add(group, "/audit-stream", settings),
  };
}
