/** The reason that a test gives when it aborts a Durable Object. */
export const ABORT_REASON = "aborted by the simulation";

/**
 * For Vitest's own process. workerd reports an abort as an uncaught exception for each call under way, and the
 * plugin prints that with no filter to set. Every other report gets through.
 */
export function hideExpectedAborts() {
  for (const stream of [process.stdout, process.stderr]) {
    const write = stream.write.bind(stream);
    stream.write = (text, ...rest) => isExpected(text) || write(text, ...rest);
  }
}

function isExpected(text) {
  return typeof text === "string" && text.startsWith("uncaught exception") && text.includes(ABORT_REASON);
}
