import { expect, test } from "vitest";
import { verifyBatch } from "../../src/cli/audit-batch.ts";
import { fitBatch, signBatch } from "../../src/engine/audit/batch.ts";
import { signerOf } from "../../src/engine/audit/checkpoint.ts";
import { chainRecord } from "../../src/engine/audit/record.ts";

const KEY = "a".repeat(64);
const verify = (batch) => verifyBatch(JSON.stringify(batch), [signerOf(KEY).public_key]);

/** From record 8. */
function chain(length, detail = "done") {
  const records = [{ seq: 7, hash: "7".repeat(64) }];
  while (records.length <= length)
    records.push(chainRecord({ hotel_group_id: "g", detail }, records.at(-1), "2031-06-02T10:00:00.000Z"));
  return records.slice(1);
}

test("a batch verifies on its own", () => {
  expect(verify(signBatch(KEY, chain(3)))).toEqual({ intact: true, group: "g", first_seq: 8, last_seq: 10 });
});

const [a, b, c] = chain(3);
const good = signBatch(KEY, [a, b, c]);

test.each([
  [{ records: [a, { ...b, detail: "edited" }, c] }, "record 9 was changed"],
  [{ records: [a, c] }, "record 9 is missing"],
  [{ records: [a, b] }, "not the one that was signed"],
  [{ records: chain(4) }, "not the one that was signed"],
  [{ records: chain(3, "rewritten") }, "not the one that was signed"],
  [{ records: [] }, "not a batch"],
  [{ checkpoint: { ...good.checkpoint, size: 9 } }, "no valid signature"],
  [signBatch("b".repeat(64), [a, b, c]), "not a pinned key"],
])("altered batch %# does not", (change, problem) => {
  expect(verify({ ...good, ...change })).toEqual({
    intact: false,
    problem: expect.stringContaining(problem),
  });
});

test("a batch is bounded by count and by size, and is never empty", () => {
  expect(fitBatch(chain(501))).toHaveLength(500);
  expect(fitBatch(chain(4, "x".repeat(200_000)))).toHaveLength(2);
  expect(fitBatch(chain(2, "x".repeat(600_000)))).toHaveLength(1);
});
