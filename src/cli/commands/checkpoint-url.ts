import { type Command, Option } from "commander";
import { groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";

interface Options {
  readonly set?: string;
  readonly remove?: boolean;
}

export function addCheckpointUrlCommand(group: Command): void {
  group
    .command("checkpoint-url <id>")
    .description("show or change where a copy of each audit checkpoint is posted")
    .option("--set <address>", "an address that keeps the JSON posted to it")
    .addOption(new Option("--remove", "stop posting").conflicts("set"))
    .action(action(checkpointUrl));
}

async function checkpointUrl({ args: [id = ""], options, api }: Invocation<Options>): Promise<Outcome> {
  const { set: url, remove } = options;
  const path = groupPath(id, "checkpoint-url");
  const reply: { host: string | null } =
    url === undefined
      ? await api().request(remove ? "DELETE" : "GET", path)
      : await api().request("PUT", path, { url });
  return { json: reply, text: `Checkpoints are ${reply.host ? `posted to ${reply.host}` : "not posted"}.` };
}
