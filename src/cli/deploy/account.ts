// A Cloudflare account, as far as wrangler shows it. Each step looks before it makes anything.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Failure } from "../failure.ts";
import { progress } from "../output.ts";
import { writePrivately } from "../state.ts";
import { BUILD_FLAGS, MIGRATIONS, migrationNames, NO_TELEMETRY, WRANGLER } from "../wrangler.ts";
import { AccountLookups, type Bucket, type Credentials } from "./lookups.ts";

/** wrangler's own table, so that its commands and ours agree on what has been applied. */
const MIGRATIONS_TABLE = `CREATE TABLE IF NOT EXISTS d1_migrations (id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT UNIQUE, applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL)`;

type Account = Readonly<{ id: string; name: string }>;

export class CloudflareAccount {
  readonly #folder: string;

  /** The folder holds `wrangler.json`. */
  constructor(folder: string) {
    this.#folder = folder;
  }

  async signIn(): Promise<AccountLookups> {
    const args = ["whoami", "--json"];
    const run = await this.#attempt(args);
    if (/"loggedIn":\s*false/.test(run.stdout)) {
      throw new Failure(
        "denied",
        'wrangler is not signed in. Run "npx wrangler login", or set CLOUDFLARE_API_TOKEN.',
      );
    }
    const { accounts } = jsonIn<{ accounts: Account[] }>(outputOf(run, args));
    const id = process.env.CLOUDFLARE_ACCOUNT_ID || onlyAccount(accounts);
    return new AccountLookups(id, jsonIn<Credentials>(await this.#run("auth", "token", "--json")));
  }

  /** null where the Worker does not exist yet. */
  async secretNames(): Promise<string[] | null> {
    const args = ["secret", "list", "--format", "json"];
    const run = await this.#attempt(args);
    if (!run.succeeded && /Worker ".*" not found/.test(run.stderr)) return null;
    return jsonIn<{ name: string }[]>(outputOf(run, args)).map(({ name }) => name);
  }

  database(name: string, jurisdiction: string | undefined): Promise<string> {
    const find = async (): Promise<string | undefined> =>
      jsonIn<{ name: string; uuid: string }[]>(await this.#run("d1", "list", "--json")).find(
        (d1) => d1.name === name,
      )?.uuid;
    return this.#findOrMake(find, ["d1", "create", name], jurisdiction);
  }

  namespace(title: string, jurisdiction: string | undefined): Promise<string> {
    const find = async (): Promise<string | undefined> =>
      jsonIn<{ title: string; id: string }[]>(await this.#run("kv", "namespace", "list")).find(
        (kv) => kv.title === title,
      )?.id;
    return this.#findOrMake(find, ["kv", "namespace", "create", title], jurisdiction);
  }

  /** Undefined, with a warning, if the account or the token has no R2. The server runs without it. */
  async bucket(name: string, jurisdiction: string | undefined): Promise<Bucket | undefined> {
    const bucket = { bucket_name: name, jurisdiction };
    const where = jurisdiction ? ["--jurisdiction", jurisdiction] : [];
    if ((await this.#attempt(["r2", "bucket", "info", name, "--json", ...where])).succeeded) return bucket;
    progress(`Making ${name}…`);
    const made = await this.#attempt(["r2", "bucket", "create", name, "--update-config=false", ...where]);
    if (made.succeeded) return bucket;
    progress(
      `The R2 bucket could not be made, so the audit log will not be archived and will in time fill the database. Enable R2 in the account, and deploy again.\n${made.stderr.trim()}`,
    );
    return undefined;
  }

  /**
   * `d1 migrations apply --remote` has the server split each file, which can cut a trigger in two. A file that is
   * executed goes in whole or not at all, so it carries its own row.
   */
  async migrate(): Promise<void> {
    const applied = await this.#query<{ name: string }>(
      `${MIGRATIONS_TABLE}; SELECT name FROM d1_migrations`,
    );
    const file = join(this.#folder, "migration.sql");
    for (const name of migrationNames()) {
      if (applied.some((row) => row.name === name)) continue;
      progress(`Applying ${name}…`);
      const sql = readFileSync(join(MIGRATIONS, name), "utf8").replaceAll("\r\n", "\n");
      writeFileSync(file, `${sql}\nINSERT INTO d1_migrations (name) VALUES ('${name}');\n`);
      await this.#run("d1", "execute", "DB", "--remote", "--yes", "--file", file);
    }
    rmSync(file, { force: true });
  }

  /** For each group in the database, whether it is a demo's. */
  async demoFlags(): Promise<boolean[]> {
    const rows = await this.#query<{ is_demo: number }>("SELECT DISTINCT is_demo FROM hotel_groups");
    return rows.map(({ is_demo }) => is_demo === 1);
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

  async #query<Row>(sql: string): Promise<Row[]> {
    const output = await this.#run("d1", "execute", "DB", "--remote", "--json", "--command", sql);
    return jsonIn<{ results: Row[] }[]>(output).flatMap(({ results }) => results);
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
    `"wrangler ${command.join(" ")}" failed. Mend the cause and run this again.\n${`${stderr}${stdout}`.trim()}`,
  );
}

function onlyAccount(accounts: readonly Account[]): string {
  const [only, ...others] = accounts;
  if (only && others.length === 0) return only.id;
  const choices = accounts.map(({ id, name }) => `${id} (${name})`).join(", ") || "none";
  throw new Failure("invalid", `Set CLOUDFLARE_ACCOUNT_ID. The accounts that wrangler sees: ${choices}.`);
}

/** wrangler may print a notice above its JSON. */
function jsonIn<Content>(output: string): Content {
  const start = output.search(/^[[{]/m);
  if (start === -1) throw new Failure("unavailable", `wrangler printed no JSON:\n${output.slice(0, 300)}`);
  return JSON.parse(output.slice(start));
}
