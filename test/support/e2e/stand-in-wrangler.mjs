// Stands in for wrangler and the account behind it, which is the JSON file named in STAND_IN_ACCOUNT.
// Its answers and its ways with domains follow wrangler-dist/cli.js. The database is a real SQLite file.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";

const args = process.argv.slice(2);
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const after = (flag) => args[args.indexOf(flag) + 1];
const fileAfter = (flag) => readJson(after(flag));
const account = readJson(process.env.STAND_IN_ACCOUNT);

const COMMANDS = {
  whoami() {
    if (account.accounts) return { loggedIn: true, authType: "OAuth Token", accounts: account.accounts };
    process.exitCode = 1;
    return { loggedIn: false };
  },
  "auth token": () => ({ type: "oauth", token: "stand-in-token" }),
  "secret list": () => {
    if (!account.config) throw new Error(`Worker "${fileAfter("--config").name}" not found.`);
    return Object.keys(account.secrets).map((name) => ({ name }));
  },
  "d1 list": () => account.databases,
  "d1 create": () => account.databases.push({ name: args[2], uuid: "d1-id" }),
  "d1 execute"() {
    const database = new DatabaseSync(account.databaseFile);
    if (!args.includes("--file")) {
      const statements = after("--command").split(";");
      return statements.map((sql) => ({ results: database.prepare(sql).all(), success: true }));
    }
    const sql = readFileSync(after("--file"), "utf8");
    database.exec(`BEGIN; ${sql}`);
    if (account.failingFile && sql.includes(account.failingFile))
      throw new Error("D1 reset before execute completed!");
    database.exec("COMMIT");
  },
  "kv namespace list": () => account.namespaces,
  "kv namespace create": () => account.namespaces.push({ title: args[3], id: "kv-id" }),
  "r2 bucket info"() {
    if (!account.buckets.includes(args[3])) throw new Error("The specified bucket does not exist.");
  },
  "r2 bucket create": () => account.buckets.push(args[3]),
  deploy() {
    const config = fileAfter("--config");
    account.config = { ...config, vars: { ...(config.keep_vars && account.config?.vars), ...config.vars } };
    // With no terminal it takes each hostname unasked, and replaces the Worker's whole set.
    if (config.routes.length > 0) account.domains = config.routes.map(({ pattern }) => pattern);
    Object.assign(account.secrets, fileAfter("--secrets-file"));
    const result = { type: "deploy", targets: [account.url, "schedule: 7 * * * *"] };
    appendFileSync(process.env.WRANGLER_OUTPUT_FILE_PATH, `${JSON.stringify(result)}\n`);
  },
};

const command = Object.keys(COMMANDS).find((words) => args.join(" ").startsWith(words));
try {
  if (command === account.failing) throw new Error("The account refuses.");
  console.log(JSON.stringify(COMMANDS[command]() ?? "Done."));
  account.ran.push(command);
  writeFileSync(process.env.STAND_IN_ACCOUNT, JSON.stringify(account));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
