import { type AuditRecord, EMPTY_CHAIN, hashMatches, type Receipt } from "./record.ts";

export interface ChainFault {
  /** The first place in the chain that does not hold the right record. */
  readonly seq: number;
  readonly problem: string;
}

/** Checks a chain one record at a time, in constant memory. It stops at the first fault. */
export class ChainVerifier {
  #head: Receipt;
  #fault: ChainFault | null = null;
  #groupId: unknown;

  constructor(start: Receipt = EMPTY_CHAIN) {
    this.#head = start;
  }

  /** The last record known to be good. */
  get head(): Receipt {
    return this.#head;
  }

  get fault(): ChainFault | null {
    return this.#fault;
  }

  add(record: unknown): void {
    if (this.#fault) return;
    const seq = this.#head.seq + 1;
    const problem = this.#problemWith(record, seq);
    if (problem) this.#fault = { seq, problem };
    else this.#head = { seq, hash: (record as AuditRecord).hash };
  }

  #problemWith(value: unknown, seq: number): string | null {
    if (typeof value !== "object" || value === null) return "is not a readable record";
    const record: Partial<AuditRecord> = value;
    this.#groupId ??= record.hotel_group_id;
    if (record.seq !== seq) return "is missing or out of order";
    if (record.hotel_group_id !== this.#groupId) return "belongs to another group";
    if (record.prev_hash !== this.#head.hash) return "does not follow the record before it";
    return hashMatches(record) ? null : "was changed after it was written";
  }
}
