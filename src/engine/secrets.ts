// Credentials for other systems are stored under a key that the database does not hold.
import { unavailable } from "../kernel/refusal.ts";
import type { Settings } from "../kernel/settings.ts";
import { seal, unseal } from "./cipher.ts";

type Keyed = Pick<Settings, "CREDENTIALS_KEY">;

export async function sealSecret(settings: Keyed, groupId: string, text: string): Promise<string> {
  return seal(keyIn(settings), text, groupId);
}

export async function openSecret(settings: Keyed, groupId: string, sealed: string): Promise<string> {
  return unseal(keyIn(settings), sealed, groupId).catch(() => {
    throw unavailable`The stored credentials do not open with this server's CREDENTIALS_KEY. Put the earlier key back, or connect again with the credentials.`;
  });
}

function keyIn({ CREDENTIALS_KEY }: Keyed): Uint8Array {
  if (CREDENTIALS_KEY !== undefined) return Buffer.from(CREDENTIALS_KEY, "hex");
  throw unavailable`The server has no CREDENTIALS_KEY to keep credentials under. "hotel-tools serve" and "hotel-tools deploy" make one. With a plain "wrangler dev", set it in .dev.vars to the output of "openssl rand -hex 32".`;
}
