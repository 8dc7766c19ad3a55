import { createHmac, hash } from "node:crypto";
import canonicalize from "canonicalize";

export function sha256(text: string): string {
  return hash("sha256", text, "hex");
}

/** The RFC 8785 form of a JSON value. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? "null";
}

/**
 * A hash that only the group's key can reproduce, so that guessing an email does not confirm it.
 * The purpose keeps a hash made for one use from matching one made for another.
 */
export function keyedHash(hashKey: string, purpose: string, value: unknown): string {
  return createHmac("sha256", hashKey)
    .update(`${purpose}:${stableJson(value)}`)
    .digest("hex");
}

/** RFC 8785 refuses a lone surrogate and an infinite number. A caller can send both, and is still recorded. */
function stableJson(value: unknown): string {
  try {
    return canonicalJson(value);
  } catch {
    return JSON.stringify(value);
  }
}
