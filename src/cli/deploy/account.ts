// A Cloudflare account, as far as wrangler shows it. Each step looks before it makes anything.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Failure } from "../failure.ts";
import { progress } from "../output.ts";
import { writePrivately } from "../state.ts";
import { BUILD_FLAGS, NO_TELEMETRY, WRANGLER } from "../wrangler.ts";

export class CloudflareAccount {
  readonly #folder: string;

  /** The folder holds `wrangler.json`. */
  constructor(folder: string) {
    this.#folder = folder;
  }

  async requireSignIn(): Promise<void> {
    if ((await this.#attempt(["whoami", "--json"])).succeeded) return;
    throw new Failure(
      "denied",
      'wrangler is not signed in. Run "npx wrangler login", or set CLOUDFLARE_API_TOKEN.',
    );
  }

  /** null where the Worker does not exist yet. */
  async secretNames(): Promise<string[] | null> {
    const args = ["secret", "list", "--format", "json"];
    const run = await this.#attempt(args);
    if (!run.succeeded && /Worker ".*" not found/.test(run.stderr)) return null;
    return listIn<{ name: string }>(outputOf(run, args)).map(({ name }) => name);
  }

  database(name: string, jurisdiction: string | undefined): Promise<string> {
    const find = async (): Promise<string | undefined> =>
      listIn<{ name: string; uuid: string }>(await this.#run("d1", "list", "--json")).find(
        (d1) => d1.name === name,
      )?.uuid;
    return this.#findOrMake(find, ["d1", "create", name], jurisdiction);
  }

  namespace(title: string, jurisdiction: string | undefined): Promise<string> {
    const find = async (): Promise<string | undefined> =>
      listIn<{ title: string; id: string }>(await this.#run("kv", "namespace", "list")).find(
        (kv) => kv.title === title,
      )?.id;
    return this.#findOrMake(find, ["kv", "namespace", "create", title], jurisdiction);
  }

  async migrate(): Promise<void> {
    await this.#run("d1", "migrations", "apply", "DB", "--remote");
  }

  /** For each group in the database, whether it is a demo's. */
  async demoFlags(): Promise<boolean[]> {
    const query = "SELECT DISTINCT is_demo FROM hotel_groups";
    const output = await this.#run("d1", "execute", "DB", "--remote", "--json", "--command", query);
    return listIn<{ results: { is_demo: number }[] }>(output).flatMap(({ results }) =>
      results.map(({ is_demo }) => is_demo === 1),
    );
  }

  /** Uploads the code with its secrets as one version, and gives the addresses that it was put at. */
  async upload(secrets: object, flags: readonly string[] = []): Promise<string[]> {
    const secretsFile = join(this.#folder, "secrets.json");
    rmSync(this.#resultFile, { force: true });
    // In a file, since other users of this machine can read a command line.
    writePrivately(secretsFile, JSON.stringify(secrets));
    try {
      const output = await this.#run("deploy", ...BUILD_FLAGS, "--secrets-file", secretsFile, ...flags);
      progress(/^Total Upload.*/m.exec(output)?.[0] ?? "Uploaded.");
    } finally {
      rmSync(secretsFile, { force: true });
    }
    const results = existsSync(this.#resultFile) ? readFileSync(this.#resultFile, "utf8") : "";
    return results.split("\n").flatMap((line) => (line === "" ? [] : (JSON.parse(line).targets ?? [])));
  }

  get #resultFile(): string {
    return join(this.#folder, "wrangler-results.jsonl");
  }

  async #findOrMake(
    find: () => Promise<string | undefined>,
    make: readonly string[],
    jurisdiction: string | undefined,
  ): Promise<string> {
    const existing = await find();
    if (existing !== undefined) return existing;
    progress(`Making ${make.at(-1)}…`);
    await this.#run(
      ...make,
      "--update-config=false",
      ...(jurisdiction ? ["--jurisdiction", jurisdiction] : []),
    );
    const made = await find();
    if (made === undefined)
      throw new Failure("unavailable", `${make.at(-1)} was made, but is not listed yet. Run this again.`);
    return made;
  }

  async #run(...args: string[]): Promise<string> {
    return outputOf(await this.#attempt(args), args);
  }

  async #attempt(args: readonly string[]): Promise<Run> {
    const program = process.env.HOTEL_TOOLS_WRANGLER ?? WRANGLER;
    const config = join(this.#folder, "wrangler.json");
    // With no terminal, wrangler asks nothing and takes the safe answer.
    const child = spawn(process.execPath, ["--no-warnings", program, ...args, "--config", config], {
      cwd: this.#folder,
      env: { ...process.env, ...NO_TELEMETRY, FORCE_COLOR: "0", WRANGLER_OUTPUT_FILE_PATH: this.#resultFile },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const [stdout, stderr, [exitCode]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { succeeded: exitCode === 0, stdout, stderr };
  }
}

interface Run {
  readonly succeeded: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

function outputOf({ succeeded, stdout, stderr }: Run, args: readonly string[]): string {
  if (succeeded) return stdout;
  const command = args.slice(0, 2).filter((word) => !word.startsWith("-"));
  throw new Failure(
    "unavailable",
    `"wrangler ${command.join(" ")}" failed. Mend the cause and run this again.\n${stderr.trim() || stdout.trim()}`,
  );
}

/** wrangler may print a notice above its JSON. */
function listIn<Item>(output: string): Item[] {
  const start = output.search(/^\[/m);
  if (start === -1) throw new Failure("unavailable", `wrangler printed no list:\n${output.slice(0, 300)}`);
  return JSON.parse(output.slice(start));
}
