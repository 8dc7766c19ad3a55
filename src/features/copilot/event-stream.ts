// Events cross from the conversation's object as bytes, one JSON value a line.
import type { CopilotEvent } from "./conversation.ts";

export type Emit = (event: CopilotEvent) => void;

/** Starts the work at once. It never waits for the reader, and goes on if the reader leaves. */
export function streamEvents(work: (emit: Emit) => Promise<void>): ReadableStream<Uint8Array> {
  const { readable, writable } = new IdentityTransformStream();
  const writer = writable.getWriter();
  const encoder = new TextEncoder();
  const readerLeft = (): void => {};
  const emit: Emit = (event) =>
    void writer.write(encoder.encode(`${JSON.stringify(event)}\n`)).catch(readerLeft);
  work(emit)
    .then(
      () => writer.close(),
      (error) => writer.abort(error),
    )
    .catch(readerLeft);
  return readable;
}

export async function* readEvents(bytes: ReadableStream<Uint8Array>): AsyncIterable<CopilotEvent> {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const chunk of bytes) {
    const lines = (unfinished + decoder.decode(chunk, { stream: true })).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}
