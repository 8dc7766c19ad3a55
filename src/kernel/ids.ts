import { randomBytes } from "node:crypto";

// Crockford's alphabet has no I, L, O or U, so an id can be read out over the phone.
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/** "REQ-7G2M9X4KQ1TB": 60 random bits. */
export function newId(prefix: string): string {
  return `${prefix}-${readableRandom(12)}`;
}

/** Five random bits a character. */
export function readableRandom(length: number): string {
  return Array.from(randomBytes(length), (byte) => ALPHABET[byte % 32]).join("");
}

/** 192 random bits, safe in a URL and a shell. */
export function newSecret(): string {
  return Buffer.from(randomBytes(24)).toString("hex");
}
