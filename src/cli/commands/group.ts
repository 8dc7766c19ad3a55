import { type Command, Option } from "commander";
import { WEBHOOK_FORMATS } from "../../connectors/webhook.ts";
import type { GroupSummary } from "../../features/hotels/summaries.ts";
import { groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { wrongUsage } from "../failure.ts";
import { bodyOf, onOrOff, wholeNumber } from "../options.ts";
import { table } from "../output.ts";
import { addOidcCommands } from "./oidc.ts";

interface AddressOptions {
  readonly set?: string;
  readonly remove?: boolean;
}

type WebhookOptions = AddressOptions & { readonly format?: string; readonly test?: boolean };
type WebhookReply = Readonly<{ webhook: Readonly<{ host: string; format: string }> | null }>;

export function addGroupCommands(program: Command): void {
  const group = program
    .command("group")
    .description("Manage hotel groups, each of which is walled off from the others.");
  group
    .command("create <id>")
    .description("Create a group.")
    .requiredOption("--name <name>", "the group's name")
    .action(action(create));
  group.command("list").description("List the groups.").action(action(list));
  group
    .command("update <id>")
    .description("Change a group's name or settings.")
    .option("--name <name>", "the group's name")
    .option("--public-endpoint <on|off>", "serve guest policies and activities with no key", onOrOff)
    .option("--public-daily-cap <n>", "the most calls a day on the public endpoint", wholeNumber)
    .option("--public-visitor-share <percent>", "how much of that cap one visitor may use", wholeNumber)
    .option(
      "--second-approver <on|off>",
      "let nobody approve their own finance proposal; off at first",
      onOrOff,
    )
    .action(action(update));
  group
    .command("webhook <id>")
    .description(
      "Show or change where a group is told of waiting requests and alerts. With no option, it shows " +
        "the webhook's host.",
    )
    .option("--set <address>", "the address of a Slack incoming webhook or a Teams workflow")
    .addOption(
      new Option(
        "--format <format>",
        "the kind of message that the address expects; it goes with --set",
      ).choices(WEBHOOK_FORMATS),
    )
    .addOption(new Option("--remove", "stop posting").conflicts(["set", "format"]))
    .addOption(
      new Option(
        "--test",
        "send a message now, and exit with 1 and the cause if it is not accepted",
      ).conflicts(["set", "format", "remove"]),
    )
    .action(action(webhook));
  group
    .command("checkpoint-url <id>")
    .description("Show or change where a copy of each audit checkpoint is posted.")
    .option("--set <address>", "an address that keeps the JSON posted to it")
    .addOption(new Option("--remove", "stop posting").conflicts("set"))
    .action(action(checkpointUrl));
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

async function webhook({ args: [id = ""], options, api }: Invocation<WebhookOptions>): Promise<Outcome> {
  const { set: url, format, remove, test } = options;
  if (test) {
    const reply = await api().request<WebhookReply>("POST", groupPath(id, "webhook", "test"));
    return { json: reply, text: `${reply.webhook?.host} took the test message.` };
  }
  if ((url === undefined) !== (format === undefined)) throw wrongUsage("Give --set and --format together.");
  const path = groupPath(id, "webhook");
  const reply =
    url === undefined
      ? await api().request<WebhookReply>(remove ? "DELETE" : "GET", path)
      : await api().request<WebhookReply>("PUT", path, { url, format });
  const text = reply.webhook
    ? `Waiting requests are announced to ${reply.webhook.host}, in the ${reply.webhook.format} format.`
    : "The group has no webhook.";
  return { json: reply, text };
}

async function checkpointUrl({ args, options, api }: Invocation<AddressOptions>): Promise<Outcome> {
  const [id = ""] = args;
  const { set: url, remove } = options;
  const path = groupPath(id, "checkpoint-url");
  const reply: { host: string | null } =
    url === undefined
      ? await api().request(remove ? "DELETE" : "GET", path)
      : await api().request("PUT", path, { url });
  return { json: reply, text: `Checkpoints are ${reply.host ? `posted to ${reply.host}` : "not posted"}.` };
}
