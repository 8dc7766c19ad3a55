import { onTestFinished, vi } from "vitest";
import { allOf } from "../../../src/engine/feature.ts";
import { FEATURES } from "../../../src/features.ts";

// A test cannot see a routine's run end, so it may move a stopped clock during one. The routine's next turn would
// then lie beyond the jump and never come. So its wait counts from before the jump.
for (const routine of allOf(FEATURES, "routines")) {
  const { run } = routine;
  routine.run = async (context) => {
    const startedAt = Date.now();
    const isStopped = vi.getMockedSystemTime() !== null;
    const againMs = await run(context);
    return isStopped && againMs !== undefined ? Math.max(0, againMs - (Date.now() - startedAt)) : againMs;
  };
}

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
