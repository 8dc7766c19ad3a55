// A form or an admin request that is sent again gets its first result, and changes nothing more.
import type { Principal } from "../../kernel/caller.ts";
import { DAY_MS, later } from "../../kernel/dates.ts";
import { keyedHash } from "../../kernel/hashing.ts";
import { conflict, Refusal } from "../../kernel/refusal.ts";
import type { RecordFacts } from "../audit/record.ts";
import { seal, unseal } from "../cipher.ts";
import type { Services } from "../services.ts";
import { findReply, keepReply } from "../store/replies.ts";
import type { Note, Work } from "./recorded.ts";

export interface Send {
  /** A secret that the sender repeats and the server never stores. Without one, every send is new. */
  readonly key: string | undefined;
  readonly caller: Principal;
  readonly name: string;
  readonly args: unknown;
}

interface Kept<Result> {
  readonly result: Result;
  readonly facts: RecordFacts;
}

const KEPT_MS = DAY_MS;

/**
 * Call it in a plan of `runRecorded`, after the permission check. The result must be plain JSON. It is kept in the
 * batch of its change, so a read or a refusal is never kept.
 */
export async function once<Result>(
  services: Services,
  { key, caller, name, args }: Send,
  note: Note,
  plan: (note: Note) => Promise<Work<Result>>,
): Promise<Work<Result>> {
  if (key === undefined) return plan(note);
  const database = services.database(caller.groupId);
  const now = new Date().toISOString();
  const keyHash = keyedHash(key, "reply", name);
  // With the role and hotels, so that a result is never shown to fewer rights than made it.
  const asker = [caller.personId ?? caller.credentialId, caller.role, caller.properties];
  const requestHash = keyedHash(key, "request", [asker, args]);
  const secret = Buffer.from(keyedHash(key, "seal", keyHash), "hex");

  const repeat = async (): Promise<Work<Result> | undefined> => {
    const earlier = await findReply(database, keyHash, now);
    if (earlier === undefined) return undefined;
    if (earlier.requestHash !== requestHash) {
      throw conflict`This was already sent with other values or other access, so nothing more was done. Open the page again, or use a new Idempotency-Key.`;
    }
    const { result, facts }: Kept<Result> = JSON.parse(await unseal(secret, earlier.sealed));
    const { property, booking, target } = facts;
    note({
      ...(property && { property }),
      ...(booking && { booking }),
      ...(target && { target }),
      detail: "duplicate",
    });
    return { result };
  };

  const repeated = await repeat();
  if (repeated) return repeated;
  const facts: RecordFacts = {};
  try {
    const work = await plan((more) => {
      Object.assign(facts, more);
      note(more);
    });
    if (!work.changes?.length) return work;
    const sealed = await seal(secret, JSON.stringify({ result: work.result, facts }));
    const reply = { keyHash, requestHash, sealed, expiresAt: later(now, KEPT_MS) };
    return { ...work, changes: [...keepReply(database, reply, now), ...work.changes] };
  } catch (error) {
    // The first of two racing sends may have landed meanwhile, and be the very reason for this refusal.
    const landed = error instanceof Refusal ? await repeat() : undefined;
    if (landed) return landed;
    throw error;
  }
}
