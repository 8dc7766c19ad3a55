import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { AdminApi } from "../../src/cli/api.ts";
import type { Connection } from "../../src/cli/state.ts";
import { type CliResult, type Program, runCli, spawnCli } from "./cli.ts";

export interface ServerOptions {
  /** Kept after the stop. Without it the server gets a temporary folder, which the stop removes. */
  readonly state?: string;
  readonly policy?: string;
  /** On unless false. */
  readonly demo?: boolean;
  readonly vars?: Readonly<Record<string, string | number>>;
  /** The checkout's own, unless given. */
  readonly program?: Program;
  /** Further arguments of `serve`. */
  readonly args?: readonly string[];
  /** Takes what the server prints once it is ready, instead of stderr. */
  readonly log?: (text: string) => void;
}

/** Plain data, so that it can be handed to another process. */
export interface ServerAddress {
  readonly url: string;
  readonly operatorKey: string;
  /** The demo's keys by role. */
  readonly keys: Readonly<Record<string, string>>;
  readonly state: string;
}

export interface ServerHandle extends ServerAddress {
  /** Runs `hotel-tools ARGS` against this server. */
  cli(args: readonly string[]): Promise<CliResult>;
  /** Calls a path below `/admin/v1`, and throws a refusal. A string body goes as CSV, any other as JSON. */
  admin<Reply = unknown>(method: string, path: string, body?: unknown): Promise<Reply>;
}

export interface LocalServer extends ServerHandle {
  /** The id of the `serve` process. */
  readonly pid: number | undefined;
  /** Resolves with the exit code, once the server and all its children are gone. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Runs the real `hotel-tools serve` on a free port, and resolves when it is ready. */
export async function startServer(options: ServerOptions = {}): Promise<LocalServer> {
  const state = options.state ?? mkdtempSync(join(tmpdir(), "hotel-tools-"));
  const child = spawnCli(serveArguments(state, options), {}, options.program);
  const closed = once(child, "close");
  const stopOnExit = (): boolean => child.kill();
  process.once("exit", stopOnExit);

  async function stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
    process.off("exit", stopOnExit);
    child.kill(signal);
    const [exitCode] = await closed;
    if (options.state === undefined) rmSync(state, { recursive: true, force: true, maxRetries: 5 });
    return exitCode;
  }

  try {
    const { url, operator_key: operatorKey, keys } = await untilReady(child, closed, options.log);
    return { ...attach({ url, operatorKey, keys, state }), pid: child.pid, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** A handle on a server that is already running. */
export function attach(address: ServerAddress): ServerHandle {
  const api = new AdminApi(address.url, address.operatorKey);
  return {
    ...address,
    cli: (args) => runCli([...args, "--state", address.state]),
    admin: (method, path, body) => api.request(method, path, body),
  };
}

function serveArguments(state: string, { policy, demo, vars = {}, args = [] }: ServerOptions): string[] {
  return [
    ...["serve", "--json", "--port", "0", "--state", state],
    ...(policy === undefined ? [] : ["--policy", policy]),
    ...(demo === false ? ["--no-demo"] : []),
    ...Object.entries(vars).flatMap(([name, value]) => ["--var", `${name}=${value}`]),
    ...args,
  ];
}

/** With `--json`, serve prints one line: the connection, or the reason why there is none. */
async function untilReady(
  child: ChildProcessWithoutNullStreams,
  closed: Promise<unknown>,
  show: (text: string) => void = (text) => process.stderr.write(text),
): Promise<Connection> {
  let log = "";
  const keep = (chunk: string): string => (log += chunk);
  child.stderr.setEncoding("utf8").on("data", keep);
  const firstLine = once(createInterface({ input: child.stdout }), "line");
  const reply = await Promise.race([firstLine.then(([line]) => JSON.parse(line)), closed.then(() => null)]);
  if (!reply?.url) {
    await closed;
    throw new Error(`The server did not start.\n${log}`);
  }
  // From here on it prints only the Worker's warnings and errors, which whoever runs it should see.
  child.stderr.off("data", keep).on("data", show);
  return reply;
}
