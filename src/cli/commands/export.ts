import type { Command } from "commander";
import type { Kind } from "../../engine/importing/kind.ts";
import type { Cells } from "../../engine/importing/records.ts";
import { type AdminApi, groupPath } from "../api.ts";
import { action, type Invocation } from "../command.ts";
import { groupCommand, type InGroup } from "../options.ts";
import { printable, toJson, write } from "../output.ts";
import { kindArgument } from "./import.ts";

type Pages = AsyncIterable<readonly Cells[]>;
type ExportPage = Readonly<Record<string, readonly Cells[]>> & { readonly next_cursor: string | null };

export function addExportCommand(program: Command): void {
  groupCommand(
    program,
    "export <kind>",
    "Write one kind of a group's data, such as bookings, to stdout as CSV. The import command reads " +
      "that CSV back.",
  ).action(action(exportKind));
}

async function exportKind({ args: [name = ""], options, json, api }: Invocation<InGroup>): Promise<null> {
  const kind = await kindArgument(name);
  const pages = pagesOf(api(), options.group, kind);
  await (json ? writeJson(kind, pages) : writeCsv(kind, pages));
  return null;
}

async function* pagesOf(api: AdminApi, group: string, kind: Kind): Pages {
  let query = "";
  while (true) {
    const page = await api.request<ExportPage>("GET", groupPath(group, "exports", kind.name) + query);
    yield page[kind.name] ?? [];
    if (page.next_cursor === null) return;
    query = `?cursor=${page.next_cursor}`;
  }
}

async function writeCsv(kind: Kind, pages: Pages): Promise<void> {
  const { csvHeader, csvRows } = await import("../../engine/importing/csv.ts");
  // The header waits for the first page, so that a refusal leaves stdout empty.
  let header = csvHeader(kind);
  for await (const records of pages) {
    const text = header + csvRows(kind, records);
    await write(process.stdout.isTTY ? printable(text) : text);
    header = "";
  }
}

/** Nothing is written until all has arrived, so that a failure is still one JSON value. */
async function writeJson(kind: Kind, pages: Pages): Promise<void> {
  const parts: string[] = [];
  for await (const records of pages) if (records.length > 0) parts.push(records.map(toJson).join(","));
  await write(`{${toJson(kind.name)}:[`);
  for (const [index, part] of parts.entries()) await write(index === 0 ? part : `,${part}`);
  await write("]}\n");
}
