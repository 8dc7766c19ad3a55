// The importer's messages name flags. Someone who has no command line is told of what they do have.
import { Refusal } from "../../kernel/refusal.ts";
import { say } from "../../kernel/sentence.ts";
import type { ImportReport, Remark } from "./report.ts";

export type Wording = (message: string) => string;

/** A flag, with the example that may follow it. One inside a user's quoted cell is left alone. */
const FLAG = /(?<=^|\s)--([a-z]+(?:-[a-z]+)*)(?: ("[^"]*"|(?:dmy|mdy|point|comma|utf-16[lb]e)\b))?/g;

export function renamingFlags(nameOf: (flag: string, example?: string) => string | undefined): Wording {
  return (message) => message.replace(FLAG, (whole, flag, example) => nameOf(flag, example) ?? whole);
}

export async function reworded<Report extends ImportReport>(
  wording: Wording,
  run: () => Promise<Report>,
): Promise<Report> {
  const report = await run().catch((error: unknown) => {
    throw error instanceof Refusal ? new Refusal(error.code, say`${wording(error.message)}`) : error;
  });
  const reword = (remark: Remark): Remark => ({ ...remark, reason: wording(remark.reason) });
  return {
    ...report,
    rejected: report.rejected.map(reword),
    warnings: report.warnings.map(reword),
    ...(report.error && { error: { ...report.error, message: wording(report.error.message) } }),
  };
}
