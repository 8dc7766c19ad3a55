// An id proves whose conversation it is and when it ends. So a guessed or old one wakes no object, which
// would make storage that nothing deletes.
import { timingSafeEqual } from "node:crypto";
import type { Caller } from "../../kernel/caller.ts";
import { HOUR_MS } from "../../kernel/dates.ts";
import { keyedHash } from "../../kernel/hashing.ts";
import { readableRandom } from "../../kernel/ids.ts";
import { notFound, type Refusal } from "../../kernel/refusal.ts";
import { CONVERSATION_HOURS } from "./conversation.ts";

const SEAL_LENGTH = 32;
const ID = /^(([0-9a-z]{1,10})-[0-9A-Z]{12})-([0-9a-f]{32})$/;

export function newConversationId(owner: Caller): string {
  const endsAt = Date.now() + CONVERSATION_HOURS * HOUR_MS;
  const name = `${endsAt.toString(36)}-${readableRandom(12)}`;
  return `${name}-${sealOf(owner, name)}`;
}

/** When the conversation is deleted. Throws unless it is the caller's own, and that time is still to come. */
export function requireOwn(caller: Caller, id: string): string {
  const [, name, end = "", seal = ""] = ID.exec(id) ?? [];
  const isOwn = name !== undefined && timingSafeEqual(Buffer.from(seal), Buffer.from(sealOf(caller, name)));
  const endsAt = Number.parseInt(end, 36);
  if (!isOwn || endsAt <= Date.now()) throw noSuchConversation();
  return new Date(endsAt).toISOString();
}

export function objectNameOf(groupId: string, id: string): string {
  return `${groupId} ${id}`;
}

export function noSuchConversation(): Refusal {
  return notFound`There is no such conversation. Each is kept for ${CONVERSATION_HOURS} hours, for the person and the role that started it. Erasing a guest deletes them all.`;
}

/** The role and hotels are in it, so that a transcript cannot be read with fewer rights than made it. */
function sealOf({ hashKey, personId, role, properties }: Caller, name: string): string {
  const hotels = properties?.toSorted() ?? null;
  return keyedHash(hashKey, "conversation", { name, personId, role, hotels }).slice(0, SEAL_LENGTH);
}
