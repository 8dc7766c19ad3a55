// On Cloudflare, objects and D1 are across a network. Importing this makes each call of D1 wait as a trip would.
import { env } from "cloudflare:workers";

type Method = (this: unknown, ...args: unknown[]) => Promise<unknown>;

const { DB, TRIP_MS } = env as { DB: D1Database; TRIP_MS: number };

/** Makes these methods of a prototype wait before they start. Without a delay they stay as they are. */
export function delayEach(prototype: object, names: readonly string[]): void {
  const methods = prototype as Record<string, Method>;
  for (const name of TRIP_MS > 0 ? names : []) {
    const method = methods[name];
    if (method === undefined) throw new Error(`There is no ${name} to delay.`);
    methods[name] = async function (...args) {
      await scheduler.wait(TRIP_MS);
      return method.apply(this, args);
    };
  }
}

delayEach(Object.getPrototypeOf(DB), ["batch"]);
delayEach(Object.getPrototypeOf(DB.prepare("SELECT 1")), ["all", "first", "raw", "run"]);
