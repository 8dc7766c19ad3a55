// The counts behind the cost table in docs/internals/performance.md, as D1 reports them.
import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { newGroup } from "../support/worker/group.ts";

/** Counts what D1's binding sends for one group, and is billed for. */
function meter(groupId) {
  const used = { requests: 0, rowsRead: 0, rowsWritten: 0 };
  const prototype = Object.getPrototypeOf(env.DB.withSession());
  const { _send } = prototype;
  const spy = vi.spyOn(prototype, "_send").mockImplementation(async function (...sent) {
    const answer = await _send.apply(this, sent);
    if (!JSON.stringify(sent).includes(groupId)) return answer;
    used.requests += 1;
    for (const { meta } of [answer].flat()) {
      used.rowsRead += meta.rows_read;
      used.rowsWritten += meta.rows_written;
    }
    return answer;
  });
  onTestFinished(() => spy.mockRestore());
  return used;
}

test.each([
  ["lookup_booking", () => ({}), { requests: 2, rowsWritten: 1 }, 15],
  ["create_booking_request", (details) => ({ kind: "other", details }), { requests: 4, rowsWritten: 6 }, 30],
])("%s costs no more than the manual says", async (name, more, expected, mostRowsRead) => {
  const group = await newGroup({
    bookings: Array.from({ length: 200 }, (_, at) => ({ booking_id: `B-${at}` })),
  });
  const desk = await group.as("front_desk");
  await desk.call(name, { booking_id: "B-1", ...more("First") });
  const used = meter(group.id);
  await desk.call(name, { booking_id: "B-2", ...more("Second") });
  expect(used).toMatchObject(expected);
  expect(used.rowsRead).toBeLessThanOrEqual(mostRowsRead);
});
