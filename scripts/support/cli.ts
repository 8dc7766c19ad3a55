import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { PACKAGE_ROOT } from "../../src/cli/package-root.ts";

const CLI_BIN: string = join(PACKAGE_ROOT, "scripts", "hotel-tools.mjs");

export interface CliResult {
  readonly exitCode: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export type Environment = Readonly<Record<string, string>>;

/** Which copy of `hotel-tools` is run, and where. */
export interface Program {
  readonly bin: string;
  readonly cwd: string;
}

const CHECKOUT: Program = { bin: CLI_BIN, cwd: PACKAGE_ROOT };

/** Starts `hotel-tools` as a user would, through its `bin`. */
export function spawnCli(
  args: readonly string[],
  env: Environment = {},
  { bin, cwd } = CHECKOUT,
): ChildProcessWithoutNullStreams {
  return spawn(process.execPath, [bin, ...args], { cwd, env: { ...process.env, ...env } });
}

/** Runs a command to its end. A failure is a result like any other. */
export async function runCli(args: readonly string[], env?: Environment): Promise<CliResult> {
  const child = spawnCli(args, env);
  child.stdin.end();
  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { exitCode, stdout, stderr };
}
