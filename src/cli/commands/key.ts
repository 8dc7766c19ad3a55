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
  const key = program.command("key").description("API keys for assistants and for imports");
  groupCommand(key, "create", "create a key, and its person and grant if they are missing")
    .addOption(new Option("--role <role>", "the key's one role").choices(KEY_ROLES).makeOptionMandatory())
    .requiredOption("--email <email>", "whose key it is; a guest sees the bookings under this email")
    .option("--name <name>", "the person's name")
    .option("--label <text>", "what the key is for")
    .option("--properties <a,b>", "only these hotels (default: all of the person's)", commaList)
    .option("--toolsets <a,b>", "only these toolsets (default: all that the role has today)", commaList)
    .option("--read-only", "no tool that changes anything")
    .option("--rate-limit <n>", "tool calls a minute (default: the role's)", wholeNumber)
    .option("--expires <date>", "the last day on which it works, as YYYY-MM-DD in UTC")
    .option("--booking <id>", "tie a guest key to one booking")
    .action(action(create));
  groupCommand(key, "list", "list the keys").action(action(list));
  groupCommand(key, "revoke <id>", "stop a key from the next call on").action(action(revoke));
  groupCommand(key, "rotate <id>", "replace a key with a new one that has the same rights").action(
    action(rotate),
  );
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
