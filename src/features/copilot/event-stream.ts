// Events cross from the conversation's object as server-sent events, since only bytes can be streamed.
import { EventSourceParserStream } from "eventsource-parser/stream";
import type { CopilotEvent } from "./conversation.ts";

export type Emit = (event: CopilotEvent) => void;

/** Starts the work at once. It never waits for the reader, and goes on if the reader leaves. */
export function streamEvents(work: (emit: Emit) => Promise<void>): ReadableStream<Uint8Array> {
  const { readable, writable } = new IdentityTransformStream();
  const writer = writable.getWriter();
  const encoder = new TextEncoder();
  const readerLeft = (): void => {};
  const emit: Emit = (event) =>
    void writer.write(encoder.encode(`data: ${JSON.stringify(event)}\n\n`)).catch(readerLeft);
  work(emit)
    .then(
      () => writer.close(),
      (error) => writer.abort(error),
    )
    .catch(readerLeft);
  return readable;
}

export async function* readEvents(bytes: ReadableStream<Uint8Array>): AsyncIterable<CopilotEvent> {
  const events = bytes.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const { data } of events) yield JSON.parse(data);
}
