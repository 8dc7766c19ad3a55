import { expect, test } from "vitest";
import { wakeGroups } from "../../src/engine/jobs/wake.ts";

test("5,000 groups are each woken once, ten for each second", async () => {
  const groups = Array.from({ length: 5000 }, (_, place) => ({ groupId: `group-${place}` }));
  const woken = [];
  const hurry = async (groupId, _routine, afterMs) => void woken.push({ groupId, afterMs });
  expect(await wakeGroups({ directory: { groups: async () => groups }, hurry })).toEqual([]);
  expect(woken).toMatchObject(groups);
  const turns = Map.groupBy(woken, ({ afterMs }) => afterMs);
  expect([...turns.keys()]).toEqual(Array.from({ length: 500 }, (_, second) => second * 1000));
});
