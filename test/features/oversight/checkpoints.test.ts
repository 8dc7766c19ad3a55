import { createHash, verify as verifySignature } from "node:crypto";
import { describe, expect, test } from "vitest";
import { signCheckpoint, signerOf } from "../../../src/engine/audit/checkpoint.ts";
import { LogVerifier } from "../../../src/engine/audit/log-verifier.ts";
import { chainRecord, EMPTY_CHAIN } from "../../../src/engine/audit/record.ts";

const AT = "2027-01-01T00:00:00.000Z";
const [OLD_KEY, NEW_KEY, STRANGER] = ["a", "b", "c"].map((digit) => digit.repeat(64));
const publicKeys = [OLD_KEY, NEW_KEY].map((key) => signerOf(key).public_key);

function grow(records, size, detail = "done") {
  if (records.length === size) return records;
  const draft = { hotel_group_id: "coastal", tool: "get_booking", status: "ok", detail };
  return grow([...records, chainRecord(draft, records.at(-1) ?? EMPTY_CHAIN, AT)], size, detail);
}

const log = grow([], 10);
const sign = (key, size, records = log, group = "coastal") =>
  signCheckpoint(key, group, records[size - 1], AT);
const checkpoints = [sign(NEW_KEY, 8), sign(OLD_KEY, 4)];
const regrown = grow(log.slice(0, 5), 10, "other");

function verify(records, evidence = {}) {
  const verifier = new LogVerifier({ checkpoints, publicKeys, receipts: [], ...evidence });
  for (const record of records) verifier.add(record);
  return verifier.verdict();
}

/** Written from docs/reference/audit-format.md, with nothing from src. Sorting keys is all that RFC 8785 asks of these records. */
function followsTheDocs(records, evidence = {}) {
  const { checkpoints: signed = checkpoints, receipts = [] } = evidence;
  const canonical = (value) => JSON.stringify(value, Object.keys(value).sort());
  const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
  const { seq: first, hotel_group_id: group } = records[0];
  const isTrusted = ({ public_key, signature, ...statement }) => {
    const key = Buffer.from(public_key, "base64");
    const spki = { key, format: "der", type: "spki" };
    return (
      verifySignature(null, Buffer.from(canonical(statement)), spki, Buffer.from(signature, "base64")) &&
      statement.key_id === sha256(key).slice(0, 16) &&
      statement.hotel_group_id === group &&
      publicKeys.includes(public_key)
    );
  };
  const start = first === 1 ? "0".repeat(64) : signed.find(({ size }) => size === first - 1)?.head_hash;
  const hashes = [start, ...records.map(({ hash }) => hash)];
  const isLinked = ({ hash, ...rest }, index) =>
    rest.seq === first + index &&
    rest.hotel_group_id === group &&
    rest.prev_hash === hashes[index] &&
    hash === sha256(canonical(rest));
  return (
    signed.every(isTrusted) &&
    records.every(isLinked) &&
    signed.every(({ size, head_hash }) => size < first - 1 || hashes[size - first + 1] === head_hash) &&
    receipts.every(({ seq, hash }) => hashes[seq - first + 1] === hash)
  );
}

test.each([
  ["a whole log", log, 0],
  ["a log that starts after a checkpoint", log.slice(4), 4],
  ["a log that starts after a later checkpoint", log.slice(8), 8],
])("%s is intact across a change of key", (_, records, start) => {
  const evidence = { receipts: [log[8]] };
  expect(verify(records, evidence)).toMatchObject({
    intact: true,
    records: 10 - start,
    first_bad_seq: null,
    starts_after: start,
    signed_through: 8,
    signer: "verified",
  });
  expect(followsTheDocs(records, evidence)).toBe(true);
});

describe("both verifiers find", () => {
  const only = (checkpoint) => ({ checkpoints: [checkpoint] });
  const forged = { ...checkpoints[0], head_hash: regrown[7].hash };
  test.each([
    ["an edit", log.with(5, { ...log[5], status: "denied" }), {}, 6, "was changed"],
    ["an edited group", log.with(0, { ...log[0], hotel_group_id: "alpine" }), {}, 1, "was changed"],
    ["a gap", log.toSpliced(2, 1), {}, 3, "missing"],
    ["a reordering", log.with(5, log[6]).with(6, log[5]), {}, 6, "out of order"],
    ["a cut tail", log.slice(0, 6), {}, 7, "ends before the checkpoint"],
    ["a cut head", log.slice(2), {}, 1, "missing"],
    ["a rewrite", grow([], 10, "other"), {}, null, "between its start and"],
    ["a restored database that grew again", regrown, {}, null, /between .*record 4.* and .*record 8/],
    ["a rewrite that receipts pin down", regrown, { receipts: [log[4], log[5]] }, 6, "does not match"],
    ["a start on another chain", regrown.slice(8), {}, 9, "does not follow"],
    ["a forged checkpoint", regrown, only(forged), null, "no valid signature"],
    ["another group's checkpoint", log, only(sign(NEW_KEY, 8, log, "alpine")), null, "another group"],
    ["a wrong signer", regrown, only(sign(STRANGER, 8, regrown)), null, "not a pinned key"],
    ["a receipt past the end", log.slice(0, 9), { receipts: [log[9]] }, 10, "before the receipt"],
    ["a receipt before the start", log.slice(4), { receipts: [log[1]] }, null, "before this file starts"],
  ])("%s", (_, records, evidence, seq, problem) => {
    const verdict = verify(records, evidence);
    expect(verdict).toMatchObject({ intact: false, first_bad_seq: seq });
    expect(verdict.problem).toMatch(problem);
    expect(followsTheDocs(records, evidence)).toBe(false);
  });
});

test("a rewrite is placed between two checkpoints", () => {
  expect(verify(regrown).between).toEqual([5, 8]);
});

test.each([{ publicKeys: [] }, { checkpoints: [] }])("with %j the signer is unverified", (evidence) => {
  expect(verify(log, evidence)).toMatchObject({ intact: true, signer: "unverified" });
});
