import { createHash, createPrivateKey, createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import { canonicalJson } from "../../kernel/hashing.ts";
import type { Receipt } from "./record.ts";

const CHECKPOINT_VERSION = 1;
const KEY_ID_LENGTH = 16;
/** What comes before the 32 secret bytes in the PKCS #8 form of every Ed25519 key (RFC 8410). */
const PKCS8_PREFIX = "302e020100300506032b657004220420";

/** Says that at this time the group's log had `size` records, the last with this hash. */
interface Statement {
  readonly v: number;
  readonly hotel_group_id: string;
  readonly size: number;
  readonly head_hash: string;
  readonly at: string;
  readonly key_id: string;
}

export interface Checkpoint extends Statement {
  /** SubjectPublicKeyInfo in base64, which is the body of its PEM form. */
  readonly public_key: string;
  readonly signature: string;
}

export type Signer = Pick<Checkpoint, "key_id" | "public_key">;

export function signerOf(signingKey: string): Signer {
  const pem = createPublicKey(privateKeyOf(signingKey)).export({ type: "spki", format: "pem" });
  const [publicKey = ""] = publicKeysInPem(String(pem));
  return { key_id: keyIdOf(publicKey), public_key: publicKey };
}

export function signCheckpoint(signingKey: string, groupId: string, head: Receipt, at: string): Checkpoint {
  const { key_id, public_key } = signerOf(signingKey);
  const statement = {
    v: CHECKPOINT_VERSION,
    hotel_group_id: groupId,
    size: head.seq,
    head_hash: head.hash,
    at,
    key_id,
  };
  const signature = sign(null, signedBytes(statement), privateKeyOf(signingKey));
  return { ...statement, public_key, signature: Buffer.from(signature).toString("base64") };
}

/** Whether the key that it carries signed it. Whose key that is, is another question. */
export function isSigned(checkpoint: Checkpoint): boolean {
  const { v, key_id, public_key, signature } = checkpoint;
  if (v !== CHECKPOINT_VERSION || key_id !== keyIdOf(public_key)) return false;
  try {
    const key = createPublicKey({ key: Buffer.from(public_key, "base64"), format: "der", type: "spki" });
    if (key.asymmetricKeyType !== "ed25519") return false;
    return verify(null, signedBytes(checkpoint), key, Buffer.from(signature, "base64"));
  } catch {
    return false;
  }
}

export function toPem(publicKey: string): string {
  return `-----BEGIN PUBLIC KEY-----\n${publicKey}\n-----END PUBLIC KEY-----`;
}

export function publicKeysInPem(text: string): string[] {
  const blocks = text.matchAll(/-----BEGIN PUBLIC KEY-----([\w+/=\s]+)-----END PUBLIC KEY-----/g);
  return Array.from(blocks, ([, body = ""]) => body.replace(/\s/g, ""));
}

function signedBytes({ v, hotel_group_id, size, head_hash, at, key_id }: Statement): Buffer {
  return Buffer.from(canonicalJson({ v, hotel_group_id, size, head_hash, at, key_id }));
}

function keyIdOf(publicKey: string): string {
  return createHash("sha256").update(Buffer.from(publicKey, "base64")).digest("hex").slice(0, KEY_ID_LENGTH);
}

function privateKeyOf(signingKey: string): KeyObject {
  return createPrivateKey({
    key: Buffer.from(PKCS8_PREFIX + signingKey, "hex"),
    format: "der",
    type: "pkcs8",
  });
}
