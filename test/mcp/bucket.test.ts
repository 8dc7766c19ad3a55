import * as fc from "fast-check";
import { expect, test } from "vitest";
import { TokenBucket } from "../../src/mcp/bucket.ts";

function newStorage(kept = new Map()) {
  const writes = [];
  return {
    kept,
    writes,
    get: (key) => kept.get(key),
    put: (key, level) => writes.push(kept.set(key, level)),
  };
}

function tokensLeft(bucket, perMinute, now) {
  let tokens = 0;
  while (bucket.take(perMinute, now) === 0) tokens += 1;
  return tokens;
}

test.each([
  [0, 6],
  [1000, 6],
  [2000, 12],
  [10_000, 60],
])("a default key that calls every %d ms writes %d times in sixty calls", (gapMs, writes) => {
  const storage = newStorage();
  const bucket = new TokenBucket(storage);
  for (let call = 0; call < 60; call++) expect(bucket.take(60, call * gapMs)).toBe(0);
  expect(storage.writes).toHaveLength(writes);
});

test("an eviction never adds a token, and costs less than a sixth of the bucket", () => {
  const gaps = fc.array(fc.constantFrom(0, 0, 0, 250, 1000, 61_000), { minLength: 1, maxLength: 80 });
  const property = fc.property(fc.constantFrom(1, 10, 30, 60, 600), gaps, (perMinute, gapsMs) => {
    const storage = newStorage();
    const bucket = new TokenBucket(storage);
    let now = 0;
    for (const gapMs of gapsMs) {
      now += gapMs;
      bucket.take(perMinute, now);
    }
    const evicted = tokensLeft(new TokenBucket(newStorage(new Map(storage.kept))), perMinute, now);
    const lost = tokensLeft(bucket, perMinute, now) - evicted;
    expect(lost).toBeGreaterThanOrEqual(0);
    expect(lost).toBeLessThan(perMinute / 6);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a key that is evicted after each idle ten seconds keeps its whole limit", () => {
  const storage = newStorage();
  for (let call = 0; call < 50; call++) new TokenBucket(storage).take(60, call * 10_000);
  expect(tokensLeft(new TokenBucket(storage), 60, 500_000)).toBe(60);
});
