import { expect, it } from "vitest";
import { compare } from "../../scripts/bench/rounds.ts";
import { median, percentile, spreadPercent } from "../../scripts/bench/statistics.ts";

const ONE_CALL_A_ROUND = { rounds: 3, roundMs: 0, warmUpMs: 0 };

it("summarises rounds by rank", () => {
  const descending = Array.from({ length: 200 }, (_, index) => 200 - index);
  expect(percentile(descending, 99)).toBe(198);
  expect(median([100, 9, 20])).toBe(20);
  expect(spreadPercent([90, 100, 130])).toBe(40);
});

it("warms every contender up, then lets each open a round", async () => {
  const order = [];
  const calls = Object.fromEntries(["a", "b", "c"].map((name) => [name, async () => order.push(name)]));
  await compare(calls, 1, ONE_CALL_A_ROUND);
  expect(order.join("")).toBe("abc" + "abc" + "bca" + "cab");
});

it("gives no figures once a reply is wrong", async () => {
  const wrong = () => Promise.reject(new Error("no result"));
  await expect(compare({ wrong }, 4, ONE_CALL_A_ROUND)).rejects.toThrow("no result");
});
