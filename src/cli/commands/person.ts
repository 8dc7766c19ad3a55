import { type Command, Option } from "commander";
import { ROLES, STAFF_ROLES } from "../../kernel/roles.ts";
import { groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { wrongUsage } from "../failure.ts";
import { bodyOf, commaList, groupCommand, type InGroup } from "../options.ts";
import { type Cell, progress, table } from "../output.ts";

interface Person {
  readonly email: string | null;
  readonly name: string | null;
  readonly disabled: boolean;
  readonly grants: readonly { role: string; properties: readonly string[] | null }[];
}

interface AddOptions extends InGroup {
  readonly email?: string;
  readonly role?: string;
  readonly properties?: string[];
}

export function addPersonCommands(program: Command): void {
  const person = program.command("person").description("Manage a group's people and their roles.");
  groupCommand(
    person,
    "invite <email>",
    "Print a one-time link that sets up a person's sign-in, or replaces a lost one.",
  )
    .option("--name <name>", "their name")
    .addOption(new Option("--role <role>", "the role that accepting gives").choices(STAFF_ROLES))
    .option("--properties <a,b>", "the hotels at which they hold the role (default: every hotel)", commaList)
    .action(action(invite));
  groupCommand(
    person,
    "add [email]",
    "Add a person, or set the hotels at which they hold a role. The hotels that you name replace " +
      "those of an earlier grant of that role.",
  )
    .option("--email <email>", "their email, if it is not given as the argument")
    .option("--name <name>", "their name")
    .addOption(new Option("--role <role>", "the role to grant").choices(ROLES))
    .option("--properties <a,b>", "the hotels at which they hold the role (default: every hotel)", commaList)
    .action(action(add));
  groupCommand(person, "list", "List the people.").action(action(list));
  groupCommand(
    person,
    "revoke <email>",
    "Take a role away, and revoke its keys and connections. This holds from the next call, and " +
      "granting the role again brings none of them back.",
  )
    .addOption(new Option("--role <role>", "the role to take away").choices(ROLES).makeOptionMandatory())
    .action(action(revoke));
  groupCommand(
    person,
    "disable <email>",
    "Lock a person out. Their keys, connections and console sign-ins end from the next call.",
  ).action(action(disable));
  groupCommand(
    person,
    "enable <email>",
    "Let a disabled person back in. Their old keys, connections and sign-ins do not come back.",
  ).action(action(enable));
  groupCommand(
    person,
    "remove <email>",
    "Remove a person who was added by mistake. This is refused if the audit log has a record of theirs.",
  ).action(action(remove));
}

async function invite({ args: [email], options, api }: Invocation<InGroup>): Promise<Outcome> {
  const path = groupPath(options.group, "invitations");
  const body = { ...bodyOf(options), email };
  const invitation = await api().request<{ url: string; expires_at: string }>("POST", path, body);
  progress(`Send this link to ${email} only. It works once, until ${invitation.expires_at}.`);
  return { json: invitation, text: invitation.url };
}

async function add({ args, options, api }: Invocation<AddOptions>): Promise<Outcome> {
  const [email, another] = new Set(options.email === undefined ? args : [...args, options.email]);
  if (email === undefined || another !== undefined) throw wrongUsage("Give one email.");
  if (options.properties && !options.role) throw wrongUsage("--properties needs --role.");
  const body = { ...bodyOf(options), email };
  const person = await api().request<Person>("POST", groupPath(options.group, "people"), body);
  return { json: person, text: table([toRow(person)], "") };
}

async function list({ options, api }: Invocation<InGroup>): Promise<Outcome> {
  const reply = await api().request<{ people: Person[] }>("GET", groupPath(options.group, "people"));
  return { json: reply, text: table(reply.people.map(toRow), "This group has no people yet.") };
}

async function revoke({
  args: [email],
  options,
  api,
}: Invocation<InGroup & { role: string }>): Promise<Outcome> {
  const { group, role } = options;
  const person = await api().request("POST", groupPath(group, "people", "revoke"), { email, role });
  return { json: person, text: `${email} no longer holds ${role}. Its keys and connections are revoked.` };
}

async function disable({ args: [email], options, api }: Invocation<InGroup>): Promise<Outcome> {
  const person = await api().request("POST", groupPath(options.group, "people", "disable"), { email });
  return { json: person, text: `Disabled ${email} and revoked their keys.` };
}

async function enable({ args: [email], options, api }: Invocation<InGroup>): Promise<Outcome> {
  const person = await api().request("POST", groupPath(options.group, "people", "enable"), { email });
  return { json: person, text: `Enabled ${email}. Their old keys stay revoked.` };
}

async function remove({ args: [email], options, api }: Invocation<InGroup>): Promise<Outcome> {
  const person = await api().request("POST", groupPath(options.group, "people", "remove"), { email });
  return { json: person, text: `Removed ${email}.` };
}

function toRow({ email, name, disabled, grants }: Person): Record<string, Cell> {
  const roles = grants.map(({ role, properties }) => `${role} (${properties?.join(",") ?? "all hotels"})`);
  return { email, name, disabled, roles: roles.join("; ") || null };
}
