// AES-GCM with a random nonce, as base64. A text opens only under the `boundTo` that it was sealed with.
const IV_BYTES = 12;

export async function seal(key: Uint8Array, text: string, boundTo = ""): Promise<string> {
  const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
  const cipher = { name: "AES-GCM", iv, additionalData: Buffer.from(boundTo) };
  const sealed = await crypto.subtle.encrypt(cipher, await cipherKey(key), Buffer.from(text));
  return Buffer.concat([iv, new Uint8Array(sealed)]).toString("base64");
}

export async function unseal(key: Uint8Array, sealed: string, boundTo = ""): Promise<string> {
  const bytes = Buffer.from(sealed, "base64");
  const cipher = { name: "AES-GCM", iv: bytes.subarray(0, IV_BYTES), additionalData: Buffer.from(boundTo) };
  const text = await crypto.subtle.decrypt(cipher, await cipherKey(key), bytes.subarray(IV_BYTES));
  return Buffer.from(text).toString();
}

function cipherKey(key: Uint8Array): Promise<CryptoKey> {
  return crypto.subtle.importKey("raw", key, "AES-GCM", false, ["encrypt", "decrypt"]);
}
