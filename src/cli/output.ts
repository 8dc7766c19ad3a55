import { once } from "node:events";

/** Control characters other than tab and line ends, and the marks that reorder text on a screen. */
const TERMINAL_CONTROLS = /[^\P{Cc}\t\n\r]|\r(?!\n)|[\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out whatever a terminal would obey. Inside a JSON string the spelling is an equal escape. */
export function printable(text: string): string {
  return text.replace(TERMINAL_CONTROLS, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Writes to stdout as is, and waits for a slow reader. For data; text for people goes through `printable`. */
export async function write(data: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(data)) await once(process.stdout, "drain");
}

export function toJson(value: unknown): string {
  return printable(JSON.stringify(value));
}

export function progress(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

export type Cell = string | number | boolean | null | readonly string[];

/** Aligned columns under the first row's keys, or `whenEmpty`. */
export function table(rows: readonly Readonly<Record<string, Cell>>[], whenEmpty: string): string {
  if (rows[0] === undefined) return whenEmpty;
  const headings = Object.keys(rows[0]).map((key) => key.toUpperCase());
  const lines = [headings, ...rows.map((row) => Object.values(row).map(cellText))];
  const widths = headings.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, line[column]?.length ?? 0), 0),
  );
  const align = (line: string[]): string => line.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ");
  return lines.map((line) => align(line).trimEnd()).join("\n");
}

function cellText(cell: Cell): string {
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  // A line break in a name must not pass for another row.
  return printable(String(cell ?? "-").replace(/\s/g, " "));
}
