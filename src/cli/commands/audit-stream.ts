import { type Command, Option } from "commander";
import type { StreamState } from "../../features/oversight/index.ts";
import { groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { wrongUsage } from "../failure.ts";
import { collect, groupCommand, type InGroup, wholeNumber } from "../options.ts";

interface StreamOptions extends InGroup {
  readonly set?: string;
  readonly authorizationFile?: string;
  readonly after?: number;
  readonly remove?: boolean;
}

type Reply = Readonly<{ stream: StreamState | null }>;

export function addStreamCommands(audit: Command): void {
  groupCommand(
    audit,
    "stream",
    "Show or change where a group's records are streamed. It exits with 1 while the stream is failing.",
  )
    .option("--set <address>", "the address of the group's log service")
    .option("--authorization-file <file>", "a file with the value of the Authorization header")
    .option("--after <seq>", "start after this record", wholeNumber)
    .addOption(new Option("--remove", "stop streaming").conflicts("set"))
    .action(action(stream));
  audit
    .command("verify-batch <file>")
    .description("Check one streamed batch, with no server. It exits with 1 unless the batch is intact.")
    .requiredOption("--public-key <file>", "the keys that may have signed it; may be repeated", collect)
    .action(action(verify));
}

async function stream({ options, api }: Invocation<StreamOptions>): Promise<Outcome> {
  const { group, set: url, authorizationFile, after, remove } = options;
  if (url === undefined && (authorizationFile ?? after) !== undefined)
    throw wrongUsage("--authorization-file and --after need --set.");
  const { textOf } = await import("../audit-evidence.ts");
  const authorization = authorizationFile === undefined ? undefined : await textOf(authorizationFile);
  const path = groupPath(group, "audit-stream");
  const reply =
    url === undefined
      ? await api().request<Reply>(remove ? "DELETE" : "GET", path)
      : await api().request<Reply>("PUT", path, { url, authorization, after });
  const text = reply.stream ? describe(reply.stream) : "The group's records are not streamed.";
  return { json: reply, text, failed: Boolean(reply.stream?.failure) };
}

function describe({ host, position, waiting, last_delivered_at, failure, next_try_at }: StreamState): string {
  return [
    `Records go to ${host}. The next is record ${position + 1}, with ${waiting.toLocaleString("en")} waiting.`,
    last_delivered_at ? `Last delivery: ${last_delivered_at}.` : "No delivery yet.",
    ...(failure ? [`FAILING: ${failure}`] : []),
    ...(next_try_at ? [`Next try: ${next_try_at}.`] : []),
  ].join("\n");
}

async function verify({ args: [file = ""], options }: Invocation<{ publicKey: string[] }>): Promise<Outcome> {
  const { readEvidence, textOf } = await import("../audit-evidence.ts");
  const { verifyBatch } = await import("../audit-batch.ts");
  const { publicKeys } = await readEvidence(options);
  const verdict = verifyBatch(await textOf(file), publicKeys);
  const text = verdict.intact
    ? `Intact: records ${verdict.first_seq} to ${verdict.last_seq} of ${verdict.group}. The signer is verified.`
    : `NOT INTACT: ${verdict.problem}.`;
  return { json: verdict, text, failed: !verdict.intact };
}
