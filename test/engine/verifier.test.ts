import { expect, test } from "vitest";
import { chainRecord, EMPTY_CHAIN } from "../../src/engine/audit/record.ts";
import { ChainVerifier } from "../../src/engine/audit/verifier.ts";

const AT = "2026-03-14T09:30:00.000Z";
const DRAFT = {
  hotel_group_id: "coastal",
  role: "manager",
  subject: "s",
  tool: "lookup_booking",
  args_sha256: "a",
  status: "ok",
  detail: "done",
};

const first = chainRecord(DRAFT, EMPTY_CHAIN, AT);
const second = chainRecord(DRAFT, first, AT);
const third = chainRecord(DRAFT, second, AT);

function verify(records, start) {
  const verifier = new ChainVerifier(start);
  for (const record of records) verifier.add(record);
  return verifier;
}

test("a whole chain is intact, from its start or from a known record", () => {
  const intact = { fault: null, head: { seq: 3, hash: third.hash } };
  expect(verify([first, second, third])).toMatchObject(intact);
  expect(verify([third], second)).toMatchObject(intact);
});

test.each(Object.keys(second))("changing or dropping %s is found", (field) => {
  const { [field]: value, ...without } = second;
  expect(verify([first, { ...second, [field]: `${value}0` }, third]).fault?.seq).toBe(2);
  expect(verify([first, without, third]).fault?.seq).toBe(2);
});

test.each([
  ["a missing start", [second, third], 1],
  ["a gap", [first, third], 2],
  ["a swap", [first, third, second], 2],
  ["a repeat", [first, second, second], 3],
  ["an added field", [first, { ...second, amount: "1.00" }], 2],
  ["an edit with a fresh hash", [first, chainRecord({ ...DRAFT, role: "guest" }, first, AT), third], 3],
  ["another group's record", [first, chainRecord({ ...DRAFT, hotel_group_id: "other" }, first, AT)], 2],
  ["a line that is no record", [first, null, third], 2],
  ["a value with no canonical form", [first, { ...second, count: Number.POSITIVE_INFINITY }], 2],
])("%s is found, and the head stays before it", (_, records, seq) => {
  expect(verify(records)).toMatchObject({ fault: { seq }, head: { seq: seq - 1 } });
});
