// Addresses that open one page with no sign-in. Each says what it is for and when it ends, under two keys.

import { keyedHash, sha256 } from "../kernel/hashing.ts";
import { notFound, type Refusal, rateLimited } from "../kernel/refusal.ts";
import type { Settings } from "../kernel/settings.ts";
import type { Services } from "./services.ts";
import type { HotelGroup } from "./store/directory.ts";

const SIGNATURE_CHARACTERS = 32;
/** Each visit is recorded. A page that waits for Stripe looks again every two seconds. */
const VISITS_PER_MINUTE = 60;

type Keyed = Pick<Settings, "CREDENTIALS_KEY">;
type Signer = Pick<HotelGroup, "groupId" | "hashKey">;

export type LinkFacts = readonly (string | number)[];

/** "/PURPOSE/GROUP/TOKEN" */
export function signedPath(
  settings: Keyed,
  group: Signer,
  purpose: string,
  facts: LinkFacts,
  expiresAt: string,
): string {
  const body = Buffer.from(JSON.stringify([Date.parse(expiresAt), ...facts])).toString("base64url");
  return `/${purpose}/${group.groupId}/${body}${signatureOf(settings, group, purpose, body)}`;
}

/** One refusal for a link that is made up, altered or over. */
export async function openSignedLink(
  { directory, settings, throttle }: Services,
  purpose: string,
  { group: groupId = "", token = "" }: { group?: string; token?: string },
): Promise<{ group: HotelGroup; facts: LinkFacts }> {
  const group = await directory.group(groupId);
  const [body, signature] = [token.slice(0, -SIGNATURE_CHARACTERS), token.slice(-SIGNATURE_CHARACTERS)];
  const isGenuine =
    group !== undefined && sha256(signature) === sha256(signatureOf(settings, group, purpose, body));
  const [endsAt = 0, ...facts] = isGenuine ? JSON.parse(Buffer.from(body, "base64url").toString()) : [];
  if (!isGenuine || endsAt <= Date.now()) throw deadLink();
  // By its subject, since a new link is easily had.
  const waitSeconds = await throttle(`link ${groupId} ${purpose} ${facts.join(" ")}`, VISITS_PER_MINUTE);
  if (waitSeconds > 0) throw rateLimited`Too many visits. Wait ${waitSeconds} seconds, then try again.`;
  return { group, facts };
}

/** Also for a link whose subject is gone, so that its holder cannot tell which. */
export function deadLink(): Refusal {
  return notFound`This link has expired, or is not complete. Ask your assistant or the hotel for a new one.`;
}

/** The group's key is in the database and never changes. The server's is not, and changing it ends every link. */
function signatureOf(
  { CREDENTIALS_KEY = "" }: Keyed,
  { groupId, hashKey }: Signer,
  purpose: string,
  body: string,
): string {
  const key = keyedHash(CREDENTIALS_KEY, "links", [groupId, hashKey]);
  return keyedHash(key, `link to ${purpose}`, body).slice(0, SIGNATURE_CHARACTERS);
}
