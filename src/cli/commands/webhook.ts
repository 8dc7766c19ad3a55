import { type Command, Option } from "commander";
import { WEBHOOK_FORMATS } from "../../connectors/webhook.ts";
import { groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { wrongUsage } from "../failure.ts";

interface Options {
  readonly set?: string;
  readonly format?: string;
  readonly remove?: boolean;
}

type Reply = Readonly<{ webhook: Readonly<{ host: string; format: string }> | null }>;

export function addWebhookCommand(group: Command): void {
  group
    .command("webhook <id>")
    .description("show or change where a group hears that a request is waiting")
    .option("--set <address>", "the address of a Slack incoming webhook or a Teams workflow")
    .addOption(new Option("--format <format>", "what the address expects").choices(WEBHOOK_FORMATS))
    .addOption(new Option("--remove", "stop posting").conflicts(["set", "format"]))
    .action(action(webhook));
}

async function webhook({ args: [id = ""], options, api }: Invocation<Options>): Promise<Outcome> {
  const { set: url, format, remove } = options;
  if ((url === undefined) !== (format === undefined)) throw wrongUsage("Give --set and --format together.");
  const path = groupPath(id, "webhook");
  const reply =
    url === undefined
      ? await api().request<Reply>(remove ? "DELETE" : "GET", path)
      : await api().request<Reply>("PUT", path, { url, format });
  const text = reply.webhook
    ? `Waiting requests are announced to ${reply.webhook.host}, in the ${reply.webhook.format} format.`
    : "The group has no webhook.";
  return { json: reply, text };
}
