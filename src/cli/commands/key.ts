import { type Command, Option } from "commander";
import { KEY_ROLES } from "../../kernel/roles.ts";
import { groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { bodyOf, commaList, groupCommand, type InGroup, wholeNumber } from "../options.ts";
import { type Cell, progress, table } from "../output.ts";

interface IssuedKey {
  readonly id: string;
  readonly key: string;
}

interface Key {
  readonly id: string;
  readonly email: string | null;
  readonly role: string;
  readonly label: string | null;
  readonly properties: readonly string[] | null;
  readonly toolsets: readonly string[];
  readonly read_only: boolean;
  readonly expires_at: string | null;
  readonly last_used_at: string | null;
  readonly revoked_at: string | null;
}

export function addKeyCommands(program: Command): void {
  const key = program.command("key").description("Manage the API keys of assistants and of imports.");
  groupCommand(
    key,
    "create",
    "Create a key, and add its person and their grant if they are missing. The key is printed once, " +
      "alone on stdout, or as {id, key} with --json.",
  )
    .addOption(
      new Option("--role <role>", "the key's one role; an importer's key can only import into its group")
        .choices(KEY_ROLES)
        .makeOptionMandatory(),
    )
    .requiredOption("--email <email>", "whose key it is; a guest sees the bookings under this email")
    .option("--name <name>", "the person's name")
    .option("--label <text>", "what the key is for")
    .option(
      "--properties <a,b>",
      "limit the key to these hotels (default: every hotel of the person's grant)",
      commaList,
    )
    .option(
      "--toolsets <a,b>",
      "limit the key to these toolsets (default: all that the role has today; a later toolset never " +
        "widens the key)",
      commaList,
    )
    .option("--read-only", "allow no tool that changes anything")
    .option("--rate-limit <n>", "tool calls a minute, from 1 to 1,000,000 (default: the role's)", wholeNumber)
    .option(
      "--expires <date>",
      "the last day on which it works, as YYYY-MM-DD in UTC (default: it never expires)",
    )
    .option("--booking <id>", "tie a guest key to one booking")
    .action(action(create));
  groupCommand(key, "list", "List the keys.").action(action(list));
  groupCommand(key, "revoke <id>", "Revoke a key. It stops working from the next call.").action(
    action(revoke),
  );
  groupCommand(
    key,
    "rotate <id>",
    "Replace a key with a new one that has the same rights and expiry. The old key stops working. If " +
      "you never saw the new key, run this again with the same id: a successor that has made no call is " +
      "revoked and replaced.",
  ).action(action(rotate));
}

async function create({ options, api }: Invocation<InGroup>): Promise<Outcome> {
  return shownOnce(await api().request("POST", groupPath(options.group, "keys"), bodyOf(options)));
}

async function list({ options, api }: Invocation<InGroup>): Promise<Outcome> {
  const reply = await api().request<{ keys: Key[] }>("GET", groupPath(options.group, "keys"));
  return { json: reply, text: table(reply.keys.map(toRow), "This group has no keys yet.") };
}

async function revoke({ args: [id = ""], options, api }: Invocation<InGroup>): Promise<Outcome> {
  const key = await api().request("POST", groupPath(options.group, "keys", id, "revoke"));
  return { json: key, text: `Revoked ${id}.` };
}

async function rotate({ args: [id = ""], options, api }: Invocation<InGroup>): Promise<Outcome> {
  return shownOnce(await api().request("POST", groupPath(options.group, "keys", id, "rotate")));
}

/** The key stands alone on stdout, so that a script can capture it. */
function shownOnce(issued: IssuedKey): Outcome {
  progress(`Created ${issued.id}. Copy the key now: it is not shown again.`);
  return { json: issued, text: issued.key };
}

function toRow(key: Key): Record<string, Cell> {
  return {
    id: key.id,
    email: key.email,
    role: key.role,
    label: key.label,
    hotels: key.properties ?? "all",
    toolsets: key.toolsets,
    "read only": key.read_only,
    status: statusOf(key),
    "last used": key.last_used_at,
  };
}

function statusOf({ revoked_at, expires_at }: Key): string {
  if (revoked_at !== null) return "revoked";
  if (expires_at === null) return "active";
  return Date.parse(expires_at) <= Date.now() ? "expired" : `until ${expires_at}`;
}
