import { timingSafeEqual } from "node:crypto";
import { sha256 } from "../kernel/hashing.ts";
import type { Settings } from "../kernel/settings.ts";

/** With no operator key set, nobody is the operator. */
export function isOperatorKey(token: string | null, { OPERATOR_KEY }: Settings): boolean {
  if (token === null || OPERATOR_KEY === undefined) return false;
  return timingSafeEqual(Buffer.from(sha256(token)), Buffer.from(sha256(OPERATOR_KEY)));
}
