import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { enableCompileCache } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { Failure, systemCode } from "../failure.ts";
import { progress } from "../output.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import { readJsonFile, type StateFolder } from "../state.ts";
import { BUILD_FLAGS, migrationNames, NO_TELEMETRY, WRANGLER } from "../wrangler.ts";
import { HOST } from "./claims.ts";
import { configPath } from "./config.ts";

const PRELOADS = ["lifeline.mjs", "report-children.mjs"].flatMap((name) => [
  "--import",
  pathToFileURL(join(PACKAGE_ROOT, "scripts", "launcher", name)).href,
]);

/** Or wrangler traces every request, at over twice its cost. */
const NO_TRACING = { X_LOCAL_OBSERVABILITY: "false", X_LOCAL_EXPLORER: "false" };

export interface DevServer {
  /** Resolves once the port is open. */
  readonly listening: Promise<unknown>;
  /** Resolves once wrangler is gone, for whatever reason, and what it left running has been killed. */
  readonly ended: Promise<unknown>;
}

/** Starting wrangler only to hear that nothing is new would double the time of a restart. */
export async function migrate(state: StateFolder, stop: AbortSignal): Promise<void> {
  const note = join(state.data, "migrated.json");
  const names = migrationNames();
  const applied = existsSync(join(state.data, "v3", "d1")) ? readJsonFile<string[]>(note) : undefined;
  if (names.every((name) => applied?.includes(name))) return;

  progress("Migrating the database…");
  const [exitCode] = await once(run(["d1", "migrations", "apply", "DB", "--local"], state, stop), "exit");
  if (exitCode !== 0) throw new Failure("unavailable", "The database could not be migrated.");
  writeFileSync(note, JSON.stringify(names));
}

export function startDevServer(state: StateFolder, port: number, stop: AbortSignal): DevServer {
  const address = ["--ip", HOST, "--port", String(port), "--inspector-port", "0"];
  const child = run(["dev", "--local", ...address, ...BUILD_FLAGS, "--log-level", "warn"], state, stop);
  const { promise: listening, resolve } = Promise.withResolvers<void>();
  let children: readonly number[] = [];
  child.on("message", (message: string | { children: number[] }) => {
    // wrangler's own one message says that it is ready.
    if (typeof message === "string") resolve();
    else children = message.children;
  });
  // A wrangler that was killed leaves workerd answering, on data that would no longer be locked.
  return { listening, ended: once(child, "exit").then(() => children.forEach(kill)) };
}

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch (error) {
    if (systemCode(error) !== "ESRCH") throw error;
  }
}

function run(args: readonly string[], state: StateFolder, stop: AbortSignal): ChildProcess {
  stop.throwIfAborted();
  const isServer = args[0] === "dev";
  const flags = ["--no-warnings", ...(isServer ? PRELOADS : [])];
  const place = ["--config", configPath(state), "--persist-to", state.data];
  const child = spawn(process.execPath, [...flags, WRANGLER, ...args, ...place], {
    cwd: state.worker,
    env: {
      ...process.env,
      ...NO_TELEMETRY,
      ...NO_TRACING,
      // A registry of its own, or servers of the same name would find each other's Durable Objects.
      WRANGLER_REGISTRY_PATH: join(state.worker, "registry"),
      NODE_COMPILE_CACHE: enableCompileCache().directory,
    },
    stdio: isServer ? ["ignore", "pipe", "pipe", "ipc"] : ["ignore", "ignore", "pipe"],
  });
  for (const input of [child.stdout, child.stderr]) {
    if (input) createInterface({ input }).on("line", (line) => progress(stripVTControlCharacters(line)));
  }
  // On Windows a signal would kill wrangler outright and leave workerd behind.
  stop.addEventListener("abort", () => (child.connected ? child.disconnect() : child.kill()));
  return child;
}
