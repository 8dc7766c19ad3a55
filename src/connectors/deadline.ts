/**
 * Gives the work a signal that aborts after `ms`. The timer of `AbortSignal.timeout` would run on after the work,
 * and keep a Durable Object awake, and billed, until then.
 */
export async function withDeadline<Result>(
  ms: number,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(new DOMException("The time ran out.", "TimeoutError")), ms);
  try {
    return await work(deadline.signal);
  } finally {
    clearTimeout(timer);
  }
}
