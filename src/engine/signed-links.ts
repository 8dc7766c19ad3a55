// Addresses that open one page with no sign-in. Each says what it is for and when it ends, under the group's key.

import { keyedHash, sha256 } from "../kernel/hashing.ts";
import { notFound, type Refusal } from "../kernel/refusal.ts";
import type { Services } from "./services.ts";
import type { HotelGroup } from "./store/directory.ts";

const SIGNATURE_CHARACTERS = 32;

export type LinkFacts = readonly (string | number)[];

/** "/PURPOSE/GROUP/TOKEN" */
export function signedPath(
  { groupId, hashKey }: { groupId: string; hashKey: string },
  purpose: string,
  facts: LinkFacts,
  expiresAt: string,
): string {
  const body = Buffer.from(JSON.stringify([Date.parse(expiresAt), ...facts])).toString("base64url");
  return `/${purpose}/${groupId}/${body}${signatureOf(hashKey, purpose, body)}`;
}

/** One refusal for a link that is made up, altered or over. */
export async function openSignedLink(
  { directory }: Services,
  purpose: string,
  { group: groupId = "", token = "" }: { group?: string; token?: string },
): Promise<{ group: HotelGroup; facts: LinkFacts }> {
  const group = await directory.group(groupId);
  const [body, signature] = [token.slice(0, -SIGNATURE_CHARACTERS), token.slice(-SIGNATURE_CHARACTERS)];
  const isGenuine =
    group !== undefined && sha256(signature) === sha256(signatureOf(group.hashKey, purpose, body));
  const [endsAt = 0, ...facts] = isGenuine ? JSON.parse(Buffer.from(body, "base64url").toString()) : [];
  if (!isGenuine || endsAt <= Date.now()) throw deadLink();
  return { group, facts };
}

/** Also for a link whose subject is gone, so that its holder cannot tell which. */
export function deadLink(): Refusal {
  return notFound`This link has expired, or is not complete. Ask your assistant or the hotel for a new one.`;
}

function signatureOf(hashKey: string, purpose: string, body: string): string {
  return keyedHash(hashKey, `link to ${purpose}`, body).slice(0, SIGNATURE_CHARACTERS);
}
