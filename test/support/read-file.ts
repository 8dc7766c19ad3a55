import { CLI_LIMITS } from "../../src/engine/importing/files/file.ts";
import { bytesOf, openFile } from "../../src/engine/importing/files/open.ts";
import { runImport } from "../../src/engine/importing/importer.ts";
import { emptyTally } from "../../src/engine/importing/report.ts";

/** A dry run of these lines for one hotel in euros: the report, and the records that would be sent. */
export async function readLines(kind, lines, options = {}) {
  const records = [];
  const send = async (rows) => {
    records.push(...rows.map(({ cells }) => cells));
    return emptyTally();
  };
  const file = await openFile(bytesOf(Buffer.from(lines.join("\n"))), CLI_LIMITS);
  const hotels = new Map([["inn", { currency: "EUR", timeZone: "UTC" }]]);
  return { ...(await runImport(kind, file, { ...options, dryRun: true }, { hotels, send })), records };
}
