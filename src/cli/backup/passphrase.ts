import { readFile } from "node:fs/promises";
import { Failure, unreadable, wrongUsage } from "../failure.ts";

const VARIABLE = "HOTEL_TOOLS_BACKUP_PASSPHRASE";
const MIN_LENGTH = 12;

/** Never from an argument, which other users of the machine could read. */
export async function readPassphrase(file: string | undefined): Promise<string> {
  if (file === undefined) return process.env[VARIABLE] || askHidden("Passphrase");
  const text = await readFile(file, "utf8").catch((error) => Promise.reject(unreadable(file, error)));
  return text.replace(/^\uFEFF|\r?\n$/g, "");
}

export async function choosePassphrase(file: string | undefined): Promise<string> {
  const passphrase = await readPassphrase(file);
  if (passphrase.length < MIN_LENGTH) {
    throw new Failure("invalid", `The passphrase must have at least ${MIN_LENGTH} characters.`);
  }
  const wasTyped = file === undefined && !process.env[VARIABLE];
  if (wasTyped && (await askHidden("The same again")) !== passphrase) {
    throw new Failure("invalid", "The two passphrases differ.");
  }
  return passphrase;
}

async function askHidden(message: string): Promise<string> {
  if (!process.stdin.isTTY)
    throw wrongUsage(`Give the passphrase in ${VARIABLE}, or with --passphrase-file.`);
  const { isCancel, password } = await import("@clack/prompts");
  // Ctrl+D closes the prompt without an answer, which leaves nothing to wait for.
  const closed = new Promise<undefined>((resolve) => process.once("beforeExit", () => resolve(undefined)));
  const answer = await Promise.race([password({ message, output: process.stderr }), closed]);
  if (answer === undefined || isCancel(answer)) throw new Failure("invalid", "No passphrase was given.");
  return answer;
}
