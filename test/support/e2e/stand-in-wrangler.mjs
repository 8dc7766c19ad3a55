// Stands in for wrangler and the account behind it, which is the JSON file named in STAND_IN_ACCOUNT.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";

const args = process.argv.slice(2);
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const fileAfter = (flag) => readJson(args[args.indexOf(flag) + 1]);
const account = readJson(process.env.STAND_IN_ACCOUNT);

const COMMANDS = {
  whoami: () => ({ loggedIn: true }),
  "secret list": () => {
    if (!account.config) throw new Error(`Worker "${fileAfter("--config").name}" not found.`);
    return Object.keys(account.secrets).map((name) => ({ name }));
  },
  "d1 list": () => account.databases,
  "d1 create": () => account.databases.push({ name: args[2], uuid: "d1-id" }),
  "d1 migrations apply": () => "Applied.",
  "d1 execute": () => [{ results: account.groups }],
  "kv namespace list": () => account.namespaces,
  "kv namespace create": () => account.namespaces.push({ title: args[3], id: "kv-id" }),
  deploy() {
    account.config = fileAfter("--config");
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
