/** Unique, and without digits: a test that looks for a leaked amount must not find it in a random name. */
export function uniqueName(prefix) {
  const letters = Array.from(
    crypto.getRandomValues(new Uint8Array(16)),
    (byte) => "bcdfghjkmnpqrstv"[byte % 16],
  );
  return `${prefix}-${letters.join("")}`;
}
