import type { RecordFacts } from "../../audit/record.ts";
import type { Announcement } from "../../domain/announcements.ts";
import type { Change, GroupDatabase } from "../../store/database.ts";

/** One audit record, with what stands or falls with it. */
export interface Step {
  readonly facts: RecordFacts & { readonly detail: string };
  readonly changes: readonly Change[];
  readonly announcements?: readonly Announcement[];
}

/** Hourly work on one group. Like a tool it only plans, and the ledger commits. */
export interface Job {
  /** The `tool` of its audit records. */
  readonly name: string;
  /** A bounded number of the steps that are due. It is asked again after they commit, until it gives none. */
  due(database: GroupDatabase, now: string): Promise<Step[]>;
}
