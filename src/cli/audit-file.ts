import { createReadStream } from "node:fs";
import type { Receipt } from "../audit/record.ts";
import { type ChainFault, ChainVerifier } from "../audit/verifier.ts";
import { unreadable } from "./failure.ts";

/** Far above any real record. It keeps a file with no line ends from filling the memory. */
const MAX_LINE_LENGTH = 1024 * 1024;

export interface Verdict {
  /** How many lines the file has, good or bad, blank ones aside. */
  readonly records: number;
  readonly head: Receipt;
  readonly fault: ChainFault | null;
}

export async function verifyFile(path: string): Promise<Verdict> {
  const verifier = new ChainVerifier();
  let records = 0;
  try {
    for await (const line of linesOf(path)) {
      if (line.trim() === "") continue;
      records += 1;
      if (!verifier.fault) addLine(verifier, line);
    }
  } catch (error) {
    throw unreadable(path, error);
  }
  // Every real log holds at least the creation of its group.
  const fault = records === 0 ? { seq: 1, problem: "is missing: the file is empty" } : verifier.fault;
  return { records, head: verifier.head, fault };
}

/** Whatever cannot be parsed or hashed goes in as no record at all, which is a fault. */
function addLine(verifier: ChainVerifier, line: string): void {
  try {
    verifier.add(line.length > MAX_LINE_LENGTH ? null : JSON.parse(line));
  } catch {
    verifier.add(null);
  }
}

export async function* linesOf(path: string): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let unfinished = "";
  for await (const chunk of createReadStream(path)) {
    // The decoder drops a byte order mark. Windows PowerShell redirects output as UTF-16.
    decoder ??= new TextDecoder(chunk[0] === 0xff && chunk[1] === 0xfe ? "utf-16le" : "utf-8");
    const lines = (unfinished + decoder.decode(chunk, { stream: true })).split("\n");
    unfinished = (lines.pop() ?? "").slice(0, MAX_LINE_LENGTH + 1);
    yield* lines;
  }
  yield unfinished + (decoder?.decode() ?? "");
}
