import type { RecordFacts } from "../audit/record.ts";
import type { OperationContext } from "../pipeline/operation.ts";
import type { Announcement } from "../pipeline/recorded.ts";
import type { Change } from "../store/database.ts";

/** One audit record, with what stands or falls with it. */
export interface Step {
  readonly facts: RecordFacts & { readonly detail: string };
  readonly changes: readonly Change[];
  readonly announcements?: readonly Announcement[];
  readonly afterCommit?: () => void;
}

/** Hourly work on one group. Like a tool it only plans, and the ledger commits. */
export interface Job {
  /** The `tool` of its audit records. */
  readonly name: string;
  /** For a job that is always due: it is asked only once a run. */
  readonly once?: boolean;
  /** A bounded number of the steps that are due. It is asked again after they commit, until it gives none. */
  due(context: Pick<OperationContext, "services" | "database" | "scope" | "now">): Promise<Step[]>;
}
