import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Failure, systemCode, unreadable } from "./failure.ts";

export const DEFAULT_STATE = ".hotel-tools";

/** The content of `connection.json`, which exists while a local server is ready. */
export interface Connection {
  readonly url: string;
  readonly operator_key: string;
  /** The demo's keys by role. Empty without the demo. */
  readonly keys: Readonly<Record<string, string>>;
}

/** Where a local server keeps what it has. */
export interface StateFolder {
  readonly root: string;
  readonly connection: string;
  readonly secrets: string;
  readonly lock: string;
  readonly assets: string;
  readonly data: string;
  /** The derived wrangler config and wrangler's own scratch files. */
  readonly worker: string;
}

export function stateFolder(folder: string): StateFolder {
  const root = resolve(folder);
  return {
    root,
    connection: join(root, "connection.json"),
    secrets: join(root, "secrets.json"),
    lock: join(root, "serve.lock"),
    assets: join(root, "assets"),
    data: join(root, "data"),
    worker: join(root, "worker"),
  };
}

/** Undefined when there is no such file. */
export function readJsonFile<Content>(path: string): Content | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch (error) {
    if (systemCode(error) === "ENOENT") return undefined;
    // The parser's own message would quote the file, which holds keys.
    if (error instanceof SyntaxError) throw new Failure("invalid", `${path} is damaged: it is not JSON.`);
    throw unreadable(path, error);
  }
}

/** Only the owner can read the file, and nobody sees it half written. */
export function writePrivately(path: string, content: string): void {
  const draft = `${path}.draft`;
  rmSync(draft, { force: true });
  writeFileSync(draft, content, { mode: 0o600 });
  renameSync(draft, path);
}

export function writeJsonPrivately(path: string, content: object): void {
  writePrivately(path, `${JSON.stringify(content, null, 2)}\n`);
}
