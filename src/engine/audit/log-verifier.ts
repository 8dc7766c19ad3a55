import { type Checkpoint, isSigned } from "./checkpoint.ts";
import { type AuditRecord, EMPTY_CHAIN, type Receipt } from "./record.ts";
import { ChainVerifier } from "./verifier.ts";

/** What was kept outside the database, to hold a log against. */
export interface Evidence {
  readonly checkpoints: readonly Checkpoint[];
  readonly receipts: readonly Receipt[];
  /** The keys to trust. With none, any signer passes and is reported as unverified. */
  readonly publicKeys: readonly string[];
}

export interface Verdict {
  readonly intact: boolean;
  /** How many records were given, good or bad. */
  readonly records: number;
  /** Null also when the log is not intact and the place cannot be known. */
  readonly first_bad_seq: number | null;
  readonly problem?: string;
  /** The first and the last record that may be the first bad one. */
  readonly between?: readonly [number, number];
  readonly head?: Receipt;
  /** 0 for a whole log. */
  readonly starts_after: number;
  /** The last record that a checkpoint vouches for, or 0. */
  readonly signed_through: number;
  readonly signer: "verified" | "unverified";
}

type Fault = Pick<Verdict, "first_bad_seq" | "between"> & { readonly problem: string };

/** A hash that the log must have at one place. */
interface Anchor extends Receipt {
  readonly kind: "checkpoint" | "receipt";
  readonly name: string;
}

/** Holds a stream of records against checkpoints and receipts. Its memory does not grow with the log. */
export class LogVerifier {
  readonly #evidence: Evidence;
  readonly #evidenceFault: Fault | null;
  /** Those not yet reached, the nearest last. */
  #anchors: Anchor[];
  #lastMatch: Anchor | undefined;
  #chain = new ChainVerifier();
  #start = EMPTY_CHAIN;
  #signedThrough = 0;
  #records = 0;
  #fault: Fault | null;

  constructor(evidence: Evidence) {
    this.#evidence = evidence;
    this.#evidenceFault = untrustedCheckpoint(evidence);
    this.#fault = this.#evidenceFault;
    this.#anchors = [...evidence.checkpoints.map(checkpointAnchor), ...evidence.receipts.map(receiptAnchor)];
    this.#anchors.sort((one, other) => other.seq - one.seq);
  }

  add(record: unknown): void {
    this.#records += 1;
    this.#fault ??= this.#records === 1 ? this.#begin(record) : this.#follow(record);
  }

  /** Asked once the last record is in. */
  verdict(): Verdict {
    const fault = this.#fault ?? this.#missingTail();
    const { checkpoints, publicKeys } = this.#evidence;
    const isPinned = checkpoints.length > 0 && publicKeys.length > 0 && this.#evidenceFault === null;
    return {
      intact: fault === null,
      records: this.#records,
      ...(fault ?? { first_bad_seq: null, head: this.#chain.head }),
      starts_after: this.#start.seq,
      signed_through: this.#signedThrough,
      signer: isPinned ? "verified" : "unverified",
    };
  }

  #begin(record: unknown): Fault | null {
    const { seq = 1, hotel_group_id: groupId }: Partial<AuditRecord> = record ?? {};
    const { checkpoints, receipts } = this.#evidence;
    const start = checkpoints.find(({ size }) => size + 1 === seq);
    if (start) this.#start = checkpointAnchor(start);
    this.#chain = new ChainVerifier(this.#start);

    // An edited first record must not make the right checkpoints look like another group's.
    const stranger = checkpoints.find((checkpoint) => checkpoint.hotel_group_id !== groupId);
    if (stranger) return this.#link(record) ?? unplaced(`${nameOf(stranger)} is of another group`);
    const early = receipts.find((receipt) => receipt.seq < this.#start.seq);
    if (early) return unplaced(`the receipt for record ${early.seq} is from before this file starts`);

    this.#anchors = this.#anchors.filter((anchor) => anchor.seq >= this.#start.seq);
    return this.#passAnchors() ?? this.#follow(record);
  }

  #follow(record: unknown): Fault | null {
    return this.#link(record) ?? this.#passAnchors();
  }

  #link(record: unknown): Fault | null {
    this.#chain.add(record);
    const { fault } = this.#chain;
    return fault && faultAt(fault.seq, fault.problem);
  }

  #passAnchors(): Fault | null {
    const { seq, hash } = this.#chain.head;
    for (let anchor = this.#anchors.at(-1); anchor?.seq === seq; anchor = this.#anchors.at(-1)) {
      if (anchor.hash !== hash) return this.#mismatch(anchor);
      if (anchor.kind === "checkpoint") this.#signedThrough = seq;
      this.#lastMatch = this.#anchors.pop();
    }
    return null;
  }

  /** A sound chain with another hash: it parted from the true one somewhere after the last match. */
  #mismatch({ seq, name }: Anchor): Fault {
    const first = Math.min((this.#lastMatch?.seq ?? 0) + 1, seq);
    if (first === seq) return faultAt(seq, `does not match ${name}`);
    const since = this.#lastMatch?.name ?? "its start";
    const problem = `the log was rewritten, or restored from an older copy, between ${since} and ${name}`;
    return { ...unplaced(problem), between: [first, seq] };
  }

  #missingTail(): Fault | null {
    // Every real log holds at least the creation of its group.
    if (this.#records === 0) return faultAt(1, "is missing: the file is empty");
    const [furthest] = this.#anchors;
    if (furthest === undefined) return null;
    return faultAt(this.#chain.head.seq + 1, `is missing: the log ends before ${furthest.name}`);
  }
}

function untrustedCheckpoint({ checkpoints, publicKeys }: Evidence): Fault | null {
  for (const checkpoint of checkpoints) {
    if (!isSigned(checkpoint)) return unplaced(`${nameOf(checkpoint)} has no valid signature`);
    if (publicKeys.length > 0 && !publicKeys.includes(checkpoint.public_key)) {
      return unplaced(`${nameOf(checkpoint)} was signed by ${checkpoint.key_id}, which is not a pinned key`);
    }
  }
  return null;
}

function checkpointAnchor(checkpoint: Checkpoint): Anchor {
  return { kind: "checkpoint", seq: checkpoint.size, hash: checkpoint.head_hash, name: nameOf(checkpoint) };
}

function receiptAnchor({ seq, hash }: Receipt): Anchor {
  return { kind: "receipt", seq, hash, name: `the receipt for record ${seq}` };
}

function nameOf({ at, size }: Checkpoint): string {
  return `the checkpoint of ${at} (record ${size})`;
}

function faultAt(seq: number, problem: string): Fault {
  return { first_bad_seq: seq, problem: `record ${seq} ${problem}` };
}

function unplaced(problem: string): Fault {
  return { first_bad_seq: null, problem };
}
