import type { Caller } from "../../kernel/caller.ts";
import { DAY_MS, later, MINUTE_MS } from "../../kernel/dates.ts";
import { keyedHash } from "../../kernel/hashing.ts";
import { conflict, Refusal } from "../../kernel/refusal.ts";
import type { GroupDatabase } from "../store/database.ts";
import { findRetry, rememberRetry } from "../store/retries.ts";
import type { Plan, ToolContext, ToolValues, WriteTool } from "../tools/define.ts";

const KEYED_RETRY_MS = 30 * DAY_MS;
const UNKEYED_RETRY_MS = 10 * MINUTE_MS;

/** Plans a write, unless this person has made it already: then it shows where that one stands. */
export async function planOnce(
  tool: WriteTool,
  { idempotency_key: key, ...input }: ToolValues,
  context: ToolContext,
  { caller, database }: { caller: Caller; database: GroupDatabase },
): Promise<Plan<ToolValues>> {
  const argsHash = keyedHash(caller.hashKey, "retry-arguments", input);
  const call = [caller.personId, caller.role, tool.name, key === undefined ? { argsHash } : { key }];
  const callHash = keyedHash(caller.hashKey, "retry", call);

  let replaces: string | undefined;
  const repeat = async (): Promise<Plan<ToolValues> | undefined> => {
    const earlier = await findRetry(database, callHash, context.now);
    if (earlier === undefined) return undefined;
    if (earlier.argsHash !== argsHash) {
      throw conflict`This idempotency_key was already used with other arguments. Use a new key for a new call.`;
    }
    const output = await tool.replay(earlier.ref, context);
    if (key === undefined && tool.isOver?.(output)) {
      replaces = earlier.ref;
      return undefined;
    }
    context.note({ detail: "duplicate" });
    return { output: { ...output, duplicate: true } };
  };

  const repeated = await repeat();
  if (repeated) return repeated;
  try {
    const { ref, output, changes, ...rest } = await tool.plan(input, context);
    const expiresAt = later(context.now, key === undefined ? UNKEYED_RETRY_MS : KEYED_RETRY_MS);
    const remember = rememberRetry(database, { callHash, argsHash, ref, expiresAt }, context.now, replaces);
    return { ...rest, output: { ...output, duplicate: false }, changes: [...remember, ...changes] };
  } catch (error) {
    // The first of two racing repeats may have landed meanwhile, and be the very reason for this refusal.
    const landed = error instanceof Refusal ? await repeat() : undefined;
    if (landed) return landed;
    throw error;
  }
}
