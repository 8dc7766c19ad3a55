// Never from an argument, which other users of the machine could read.
import { readFile } from "node:fs/promises";
import { z } from "zod";
import { parseJson } from "../kernel/json.ts";
import { Failure, unreadable } from "./failure.ts";
import { askHidden } from "./prompt.ts";

type Named = Readonly<Record<string, string>>;

/** `labels` has each credential's name, with the words that ask for it where there is no file. */
export async function readCredentials(file: string | undefined, labels: Named): Promise<Named> {
  const names = Object.keys(labels).join(", ");
  if (file === undefined) {
    const answers: Record<string, string> = {};
    for (const [name, label] of Object.entries(labels))
      answers[name] = await askHidden(label, `Give --credentials a JSON file with ${names}.`);
    return answers;
  }
  const text = await readFile(file, "utf8").catch((error) => Promise.reject(unreadable(file, error)));
  const given = z.record(z.string(), z.string()).safeParse(parseJson(text.trim())).data;
  if (given === undefined)
    throw new Failure("invalid", `${file} must be a JSON object with ${names}, each in quotes.`);
  return given;
}
