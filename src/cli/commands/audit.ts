import type { Command } from "commander";
import { type AdminApi, groupPath } from "../api.ts";
import { action, type Invocation, type Outcome } from "../command.ts";
import { messageOf } from "../failure.ts";
import { groupOption, type InGroup } from "../options.ts";
import { progress, toJson, write } from "../output.ts";

interface AuditPage {
  readonly records: readonly object[];
  readonly next_after: number | null;
}

export function addAuditCommands(program: Command): void {
  const audit = program.command("audit").description("the hash-chained log of every call");
  audit
    .command("export")
    .description("write a group's log to stdout as JSON Lines")
    .addOption(groupOption())
    .action(action(exportLog));
  audit.command("verify <file>").description("check an exported log, offline").action(action(verify));
}

async function exportLog({ options, json, api }: Invocation<InGroup>): Promise<null> {
  const pages = pagesOf(api(), options.group);
  if (json) await writeAsOneValue(pages);
  else for await (const records of pages) await write(records.map((record) => `${record}\n`).join(""));
  return null;
}

/** Each page's records, as JSON texts. */
async function* pagesOf(api: AdminApi, group: string): AsyncGenerator<string[]> {
  let after: number | null = 0;
  while (after !== null) {
    const page: AuditPage = await api.request("GET", `${groupPath(group, "audit")}?after=${after}`);
    if (page.records.length > 0) yield page.records.map(toJson);
    after = page.next_after;
  }
}

/** Streams `{records}`. A failure after the first page closes that same value with an `error`. */
async function writeAsOneValue(pages: AsyncIterable<string[]>): Promise<void> {
  let hasBegun = false;
  try {
    for await (const records of pages) {
      await write(`${hasBegun ? "," : '{"records":['}${records.join(",")}`);
      hasBegun = true;
    }
    await write(hasBegun ? "]}\n" : '{"records":[]}\n');
  } catch (error) {
    if (!hasBegun) throw error;
    const message = `The export is incomplete. ${messageOf(error)}`;
    process.exitCode = 1;
    progress(`hotel-tools: ${message}`);
    await write(`],"error":${toJson({ code: "unavailable", message })}}\n`);
  }
}

async function verify({ args: [file = ""] }: Invocation<object>): Promise<Outcome> {
  const { verifyFile } = await import("../audit-file.ts");
  const { records, head, fault } = await verifyFile(file);
  if (fault) {
    return {
      json: { intact: false, records, first_bad_seq: fault.seq, problem: fault.problem },
      text: `NOT INTACT: record ${fault.seq} ${fault.problem}.`,
      failed: true,
    };
  }
  return {
    json: { intact: true, records, first_bad_seq: null, head },
    text: `Intact: ${records.toLocaleString("en")} records. The last has the hash ${head.hash}.`,
  };
}
