/** A body's bytes, or null as soon as it is known to be over the limit. */
export async function readUpTo(
  message: Pick<Request, "headers" | "body" | "arrayBuffer">,
  maxBytes: number,
): Promise<Uint8Array | null> {
  const declared = message.headers.get("Content-Length");
  if (declared !== null && Number(declared) > maxBytes) return null;
  // HTTP ends a body at its declared length, so it can be read in one step. A packed one may unpack to any size.
  if (declared !== null && !message.headers.has("Content-Encoding")) {
    const whole = new Uint8Array(await message.arrayBuffer());
    return whole.length > maxBytes ? null : whole;
  }
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of message.body ?? []) {
    length += chunk.length;
    if (length > maxBytes) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
