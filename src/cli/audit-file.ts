import { createReadStream } from "node:fs";
import { type Evidence, LogVerifier, type Verdict } from "../engine/audit/log-verifier.ts";
import { encodingOf } from "../engine/importing/files/encoding.ts";
import { parseJson } from "../kernel/json.ts";
import { unreadable } from "./failure.ts";

/** Far above any real record. It keeps a file with no line ends from filling the memory. */
const MAX_LINE_LENGTH = 1024 * 1024;

export async function verifyFile(path: string, evidence: Evidence): Promise<Verdict> {
  const verifier = new LogVerifier(evidence);
  try {
    for await (const line of linesOf(path)) {
      // A line that cannot be parsed goes in as no record at all, which is a fault.
      if (line.trim() !== "") verifier.add(line.length > MAX_LINE_LENGTH ? null : parseJson(line));
    }
  } catch (error) {
    throw unreadable(path, error);
  }
  return verifier.verdict();
}

export async function* linesOf(path: string): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let unfinished = "";
  for await (const chunk of createReadStream(path)) {
    // Only a byte order mark has a say: Windows PowerShell redirects output as UTF-16.
    decoder ??= new TextDecoder(await encodingOf(() => [chunk.subarray(0, 3)]));
    const lines = (unfinished + decoder.decode(chunk, { stream: true })).split("\n");
    unfinished = (lines.pop() ?? "").slice(0, MAX_LINE_LENGTH + 1);
    yield* lines;
  }
  yield unfinished + (decoder?.decode() ?? "");
}
