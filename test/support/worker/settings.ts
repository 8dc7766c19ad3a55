import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { onTestFinished } from "vitest";
import { readSettings } from "../../../src/kernel/settings.ts";
import { servicesOf } from "../../../src/wiring.ts";

/** Runs the Worker and its session objects with other variables until the test ends. */
export async function overrideSettings(variables) {
  const sessionEnv = await runInDurableObject(env.SESSIONS.getByName("settings"), (session) => session.env);
  for (const { settings } of new Set([servicesOf(env), servicesOf(sessionEnv)])) {
    const before = { ...settings };
    for (const name of Object.keys(variables)) settings[name] = undefined;
    Object.assign(settings, readSettings({ ...env, ...variables }));
    onTestFinished(() => {
      for (const name of Object.keys(settings)) settings[name] = before[name];
    });
  }
}
