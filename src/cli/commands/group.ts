import type { Command } from "commander";
import type { GroupSummary } from "../../features/hotels/summaries.ts";
import { groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { wrongUsage } from "../failure.ts";
import { bodyOf, onOrOff, wholeNumber } from "../options.ts";
import { table } from "../output.ts";
import { addCheckpointUrlCommand } from "./checkpoint-url.ts";
import { addOidcCommands } from "./sign-in.ts";
import { addWebhookCommand } from "./webhook.ts";

export function addGroupCommands(program: Command): void {
  const group = program.command("group").description("hotel groups, each walled off from the others");
  group
    .command("create <id>")
    .description("create a group")
    .requiredOption("--name <name>", "the group's name")
    .action(action(create));
  group.command("list").description("list the groups").action(action(list));
  group
    .command("update <id>")
    .description("change a group")
    .option("--name <name>", "the group's name")
    .option("--public-endpoint <on|off>", "serve guest policies and activities with no key", onOrOff)
    .option("--public-daily-cap <n>", "the most calls a day on the public endpoint", wholeNumber)
    .option("--second-approver <on|off>", "let nobody approve their own finance proposal", onOrOff)
    .action(action(update));
  addWebhookCommand(group);
  addCheckpointUrlCommand(group);
  addOidcCommands(group);
}

async function create({ args: [id], options, api }: Invocation<object>): Promise<Outcome> {
  const group = await api().request<GroupSummary>("POST", "/groups", { id, ...bodyOf(options) });
  return { json: group, text: `Created the group ${group.id}.` };
}

async function list({ api }: Invocation<object>): Promise<Outcome> {
  const reply = await api().request<{ groups: GroupSummary[] }>("GET", "/groups");
  return { json: reply, text: table(reply.groups, "There are no groups yet.") };
}

async function update({ args: [id = ""], options, api }: Invocation<object>): Promise<Outcome> {
  if (Object.keys(options).length === 0) throw wrongUsage("Give at least one setting to change.");
  const group = await api().request<GroupSummary>("PATCH", groupPath(id), bodyOf(options));
  return { json: group, text: table([group], "") };
}
