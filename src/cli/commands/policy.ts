import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { type Command, Option } from "commander";
import type { PolicyList } from "../../features/policies/operations/list.ts";
import type { DocumentSummary, PolicySummary } from "../../features/policies/summaries.ts";
import { groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { unreadable } from "../failure.ts";
import { groupCommand, type InGroup } from "../options.ts";
import { table } from "../output.ts";

interface AddOptions extends InGroup {
  readonly audience: string;
  readonly property?: string;
  readonly language?: string;
}

export function addPolicyCommands(program: Command): void {
  const policy = program
    .command("policy")
    .description("Manage the documents that search_policy answers from.");
  groupCommand(
    policy,
    "add <file>",
    "Add a Word, PDF, HTML, Markdown or text file. A file of the same name becomes a new version. " +
      "With --json it prints the document, with its id, passages and language.",
  )
    .addOption(
      new Option("--audience <who>", "who may read it; staff also read the guests' documents")
        .choices(["guest", "staff"])
        .makeOptionMandatory(),
    )
    .option("--property <id>", "the hotel; without it, the document holds at every hotel")
    .option(
      "--language <code>",
      "the document's language, such as de; without it, the language is detected from the text",
    )
    .action(action(add));
  groupCommand(
    policy,
    "list",
    "List the uploads and the policy folder's files, with who may read each and its dates. It exits " +
      "with 1 if the folder's index cannot be read.",
  ).action(action(list));
  groupCommand(policy, "remove <id>", "Remove an uploaded document with all of its versions.").action(
    action(remove),
  );
}

async function add({ args: [path = ""], options, api }: Invocation<AddOptions>): Promise<Outcome> {
  const { group, ...choices } = options;
  const query = new URLSearchParams({ ...choices, name: basename(path) });
  const bytes = await readDocument(path);
  const added = await api().request<PolicySummary>("POST", `${groupPath(group, "policies")}?${query}`, bytes);
  const dates = datesOf(added);
  const readers = added.audience === "guest" ? "guests and staff" : "staff only";
  return {
    json: added,
    text: `Added ${added.name} as ${added.id}, version ${added.version}, for ${readers} at ${added.property ?? "every hotel"}${dates && `, ${dates}`}. Passages: ${added.passages}. Language: ${added.language ?? "not known"}.`,
  };
}

/** Empty for a document that always holds. */
function datesOf({ effective_from: from, effective_to: to }: DocumentSummary): string {
  return [from && `from ${from}`, to && `until ${to}`].filter(Boolean).join(" ");
}

async function readDocument(path: string): Promise<Uint8Array> {
  const cannotRead = (error: unknown): never => {
    throw unreadable(path, error);
  };
  const { checkDocument } = await import("../../features/policies/formats/index.ts");
  checkDocument(basename(path), (await stat(path).catch(cannotRead)).size);
  return readFile(path).catch(cannotRead);
}

async function list({ options, api }: Invocation<InGroup>): Promise<Outcome> {
  const reply = await api().request<PolicyList>("GET", groupPath(options.group, "policies"));
  const rows = [...reply.policies, ...reply.folder].map((document) => ({
    id: document.id ?? "(folder)",
    name: document.name,
    hotel: document.property ?? "all",
    audience: document.audience,
    language: document.language,
    version: document.version,
    passages: document.passages,
    holds: datesOf(document) || "always",
  }));
  const text = table(rows, "This group has no policy documents.");
  if (reply.folder_problem === null) return { json: reply, text };
  return { json: reply, text: `${text}\n${reply.folder_problem}`, failed: true };
}

async function remove({ args: [id = ""], options, api }: Invocation<InGroup>): Promise<Outcome> {
  const removed = await api().request<PolicySummary>("DELETE", groupPath(options.group, "policies", id));
  return { json: removed, text: `Removed ${removed.name}, with all of its versions.` };
}
