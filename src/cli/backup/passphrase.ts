import { readFile } from "node:fs/promises";
import { Failure, unreadable } from "../failure.ts";
import { askHidden } from "../prompt.ts";

const VARIABLE = "HOTEL_TOOLS_BACKUP_PASSPHRASE";
const OTHER_WAY = `Give the passphrase in ${VARIABLE}, or with --passphrase-file.`;
const MIN_LENGTH = 12;

/** Never from an argument, which other users of the machine could read. */
export async function readPassphrase(file: string | undefined): Promise<string> {
  if (file === undefined) return process.env[VARIABLE] || askHidden("Passphrase", OTHER_WAY);
  const text = await readFile(file, "utf8").catch((error) => Promise.reject(unreadable(file, error)));
  return text.replace(/^\uFEFF|\r?\n$/g, "");
}

export async function choosePassphrase(file: string | undefined): Promise<string> {
  const passphrase = await readPassphrase(file);
  if (passphrase.length < MIN_LENGTH) {
    throw new Failure("invalid", `The passphrase must have at least ${MIN_LENGTH} characters.`);
  }
  const wasTyped = file === undefined && !process.env[VARIABLE];
  if (wasTyped && (await askHidden("The same again", OTHER_WAY)) !== passphrase) {
    throw new Failure("invalid", "The two passphrases differ.");
  }
  return passphrase;
}
