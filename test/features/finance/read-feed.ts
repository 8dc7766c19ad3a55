import { kindNamed } from "../../../src/engine/importing/define.ts";
import { CLI_LIMITS } from "../../../src/engine/importing/files/file.ts";
import { bytesOf, openFile } from "../../../src/engine/importing/files/open.ts";
import { runImport } from "../../../src/engine/importing/importer.ts";
import { emptyTally } from "../../../src/engine/importing/report.ts";
import { FEATURES } from "../../../src/features.ts";

/** A dry run's report, with the records that it would send. */
export async function readFeed(kind, bytes, { timeZone = "Africa/Johannesburg", map = {} } = {}) {
  const records = [];
  const send = async (rows) => {
    records.push(...rows.map(({ cells }) => cells));
    return { ...emptyTally(), created: rows.length };
  };
  const hotels = new Map([["inn", { currency: "ZAR", timeZone }]]);
  const file = await openFile(bytesOf(bytes), CLI_LIMITS);
  const report = await runImport(kindNamed(FEATURES, kind), file, { dryRun: true, map }, { hotels, send });
  return { ...report, records };
}

export function shown(records, columns) {
  return records.map((record) =>
    columns
      .split(" ")
      .flatMap((column) => record[column] ?? [])
      .join(" "),
  );
}
