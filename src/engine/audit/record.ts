import { canonicalJson, sha256 } from "../../kernel/hashing.ts";
import type { RefusalCode } from "../../kernel/refusal.ts";

const RECORD_VERSION = 1;
export const AUDIT_STATUSES = ["ok", "denied", "invalid", "rate_limited", "error"] as const;
export type AuditStatus = (typeof AUDIT_STATUSES)[number];

/** What a call was about: resolved ids, amounts and fixed phrases. Never a caller's text. */
export interface RecordFacts {
  detail?: string;
  property?: string;
  booking?: string;
  /** When a result showed several bookings: "PROPERTY/ID" of each. */
  bookings?: string[];
  request?: string;
  amount?: string;
  currency?: string;
  /** The id of the key, person or import that an operation acted on. */
  target?: string;
  /** How many calls or rows this one record stands for. */
  count?: number;
  /** How many instructions the guard removed from the reply. */
  removals?: number;
  /** The outside check's mode and verdicts. */
  outside_check?: string;
}

/** A record before the ledger gives it its place in the chain. */
export interface RecordDraft extends RecordFacts {
  hotel_group_id: string;
  role: string;
  subject: string;
  credential?: string;
  tool: string;
  args_sha256: string;
  status: AuditStatus;
  code?: RefusalCode;
  detail: string;
}

/** A field without a value is absent, never null, so that adding a field leaves old hashes as they are. */
export interface AuditRecord extends RecordDraft {
  v: number;
  seq: number;
  at: string;
  prev_hash: string;
  hash: string;
}

/** Names one record: a caller's proof of their call, and also the head of a chain. */
export interface Receipt {
  readonly seq: number;
  readonly hash: string;
}

export const EMPTY_CHAIN: Receipt = { seq: 0, hash: "0".repeat(64) };

export const STATUS_OF_REFUSAL: Readonly<Record<RefusalCode, AuditStatus>> = {
  invalid: "invalid",
  not_found: "invalid",
  conflict: "invalid",
  denied: "denied",
  rate_limited: "rate_limited",
  unavailable: "error",
  internal: "error",
};

export function chainRecord(draft: RecordDraft, head: Receipt, at: string): AuditRecord {
  const unhashed = { v: RECORD_VERSION, seq: head.seq + 1, at, ...draft, prev_hash: head.hash };
  return { ...unhashed, hash: sha256(canonicalJson(unhashed)) };
}

export function hashMatches(record: { hash?: unknown }): boolean {
  const { hash, ...unhashed } = record;
  try {
    return hash === sha256(canonicalJson(unhashed));
  } catch {
    // An edit can leave a value that has no RFC 8785 form, such as half a surrogate pair.
    return false;
  }
}
