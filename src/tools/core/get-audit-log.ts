import { z } from "zod";
import {
  AUDIT_STATUSES,
  type AuditRecord,
  EMPTY_CHAIN,
  hashMatches,
  type Receipt,
} from "../../audit/record.ts";
import { ChainVerifier } from "../../audit/verifier.ts";
import type { AuditLog } from "../../store/audit-log.ts";
import { defineRead } from "../define.ts";
import { flag, integer, list, nullable, only, record, text, type ValuesOf } from "../shapes.ts";
import { pageArguments, pageFields, pageValues } from "../shared/paging.ts";

/** Bounds the cost of a call. What is left over is counted in `unverified_records`. */
const MAX_VERIFIED_PER_CALL = 1000;

const auditor = only("auditor");

const recordFields = {
  v: auditor(integer),
  seq: auditor(integer),
  at: auditor(text),
  hotel_group_id: auditor(text),
  role: auditor(text),
  subject: auditor(text),
  credential: auditor(nullable(text)),
  tool: auditor(text),
  args_sha256: auditor(text),
  status: auditor(text),
  code: auditor(nullable(text)),
  detail: auditor(text),
  property: auditor(nullable(text)),
  booking: auditor(nullable(text)),
  bookings: auditor(nullable(list(text))),
  request: auditor(nullable(text)),
  amount: auditor(nullable(text)),
  currency: auditor(nullable(text)),
  target: auditor(nullable(text)),
  count: auditor(nullable(integer)),
  removals: auditor(nullable(integer)),
  outside_check: auditor(nullable(text)),
  prev_hash: auditor(text),
  hash: auditor(text),
};

function valuesOf(entry: AuditRecord): ValuesOf<typeof recordFields> {
  const blank = {
    credential: null,
    code: null,
    property: null,
    booking: null,
    bookings: null,
    request: null,
  };
  return {
    ...blank,
    amount: null,
    currency: null,
    target: null,
    count: null,
    removals: null,
    outside_check: null,
    ...entry,
  };
}

async function verifyAfter(start: Receipt, auditLog: AuditLog): Promise<ChainVerifier> {
  const verifier = new ChainVerifier(start);
  for (const entry of await auditLog.chainAfter(start.seq, MAX_VERIFIED_PER_CALL)) verifier.add(entry);
  return verifier;
}

export const getAuditLog = defineRead({
  name: "get_audit_log",
  title: "Read the audit log",
  description:
    "Lists the group's audit records, newest first, and says how far the hash chain has been verified.",
  toolset: "core",
  permission: "audit:read",
  refusals: [],
  input: {
    tool: z.string().min(1).max(64).optional().describe("Only calls of this tool or operation."),
    status: z.enum(AUDIT_STATUSES).optional(),
    ...pageArguments,
  },
  output: {
    records: auditor(list(record(recordFields))),
    chain_intact: auditor(flag, "False once any check has found a fault."),
    first_bad_seq: auditor(nullable(integer)),
    verified_through_seq: auditor(integer),
    verified_at: auditor(
      text,
      "When the newest were checked. In a long log, older ones were checked earlier.",
    ),
    unverified_records: auditor(integer, "Newer records that no check has reached yet."),
    ...pageFields,
  },
  example: { status: "ok", limit: 5 },

  async run({ tool, status, ...paging }, { store: { auditLog }, now }) {
    const [page, last] = await Promise.all([auditLog.list({ tool, status }, paging), auditLog.lastCheck()]);
    const verifier = await verifyAfter(last, auditLog);
    // Records can be edited after their check. While one call can afford it, they are all read again.
    const isShort = last.seq > 0 && last.seq <= MAX_VERIFIED_PER_CALL;
    const recheck = isShort ? await verifyAfter(EMPTY_CHAIN, auditLog) : null;
    const length = await auditLog.length();
    const firstBadSeq =
      last.firstBadSeq ??
      recheck?.fault?.seq ??
      page.items.findLast((entry) => !hashMatches(entry))?.seq ??
      verifier.fault?.seq ??
      (length < last.seq ? length + 1 : null);
    const { seq, hash } = verifier.head;
    return {
      output: {
        records: page.items.map(valuesOf),
        chain_intact: firstBadSeq === null,
        first_bad_seq: firstBadSeq,
        verified_through_seq: seq,
        verified_at: now,
        unverified_records: Math.max(0, length - seq),
        ...pageValues(page),
      },
      changes: [auditLog.saveCheck({ seq, hash, checkedAt: now, firstBadSeq })],
    };
  },
});
