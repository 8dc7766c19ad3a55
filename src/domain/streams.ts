/** A body's bytes, or null as soon as it is known to be over the limit. */
export async function readUpTo(
  message: Pick<Request, "headers" | "body">,
  maxBytes: number,
): Promise<Uint8Array | null> {
  const declared = message.headers.get("Content-Length");
  if (declared !== null && Number(declared) > maxBytes) return null;
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of message.body ?? []) {
    length += chunk.length;
    if (length > maxBytes) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
