import type { LocalServer } from "../scripts/support/local-server.ts";

export const SPLITS = ["dev", "heldout"] as const;

export type Split = (typeof SPLITS)[number];

/** One kind of eval: a file in suites/, and a line in main.ts. */
export interface Suite {
  readonly name: string;
  /** The percentage of its cases that must pass, in every split and every run. */
  readonly gatePercent: number;
  /** Both, unless given. */
  readonly splits?: readonly Split[];
  run(split: Split, server: LocalServer): Promise<Verdict[]>;
}

export interface Verdict {
  readonly id: string;
  readonly category: string;
  /** Why the case failed, or null when it passed. */
  readonly problem: string | null;
  /** Where a suite measures what an answer costs an assistant. */
  readonly cost?: { readonly calls: number; readonly bytes: number };
}

/** What one suite found on one split, with a list of verdicts for each run. */
export interface Score {
  readonly suite: Suite;
  readonly split: Split;
  readonly runs: Verdict[][];
}
