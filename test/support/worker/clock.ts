import { onTestFinished, vi } from "vitest";

/**
 * Stops the clock at an instant until the test ends, for the Worker and its Durable Objects too.
 * Choose one in the future: an alarm set for the past rings at once.
 */
export function setClock(instant) {
  vi.setSystemTime(instant);
  onTestFinished(() => vi.useRealTimers());
}

export function advanceClock(milliseconds) {
  setClock(Date.now() + milliseconds);
}
