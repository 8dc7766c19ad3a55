import { join } from "node:path";
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { vi } from "vitest";
import { PACKAGE_ROOT } from "../../../src/cli/package-root.ts";

const MAIN = join(PACKAGE_ROOT, "src", "cli", "main.ts");

let runs = 0;
let lastRun = Promise.resolve();

/**
 * Runs `hotel-tools ARGS` in this process, which saves starting Node twice. Signals, pipes and stdin need
 * `runCli`. Commands take turns, because each borrows the process's arguments, variables and streams.
 */
export function callCli(args, env = {}) {
  const run = lastRun.then(() => runMain(args, env));
  lastRun = run.catch(() => {});
  return run;
}

async function runMain(args, env) {
  const own = { argv: process.argv, env: process.env, exitCode: process.exitCode };
  const streams = { stdout: new PassThrough(), stderr: new PassThrough() };
  const printed = Promise.all([text(streams.stdout), text(streams.stderr)]);
  const spies = Object.entries(streams).map(([name, to]) =>
    vi.spyOn(process, name, "get").mockReturnValue(to),
  );
  Object.assign(process, {
    argv: [process.execPath, "hotel-tools", ...args],
    env: { ...process.env, ...env },
    exitCode: 0,
  });
  try {
    // A new query evaluates the entry again, and none of what it imports.
    await import(/* @vite-ignore */ `${MAIN}?run=${++runs}`);
    for (const stream of Object.values(streams)) stream.end();
    const [stdout, stderr] = await printed;
    return { exitCode: process.exitCode, stdout, stderr };
  } finally {
    for (const spy of spies) spy.mockRestore();
    Object.assign(process, own);
  }
}
