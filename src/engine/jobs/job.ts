import type { RecordDraft, RecordFacts } from "../audit/record.ts";
import type { Commit } from "../ledger/sequencer.ts";
import type { OperationContext } from "../pipeline/operation.ts";
import { actionOf, outsider } from "../pipeline/recorded.ts";
import type { Services } from "../services.ts";
import type { Change } from "../store/database.ts";
import type { HotelGroup } from "../store/directory.ts";
import { wholeGroup } from "../store/scope.ts";

/** One audit record of the server's own, with what stands or falls with it. */
export interface Step {
  readonly facts: RecordFacts & Pick<RecordDraft, "detail"> & Partial<Pick<RecordDraft, "status" | "code">>;
  readonly changes: readonly Change[];
  readonly changesAccess?: boolean;
}

export type JobContext = Pick<OperationContext, "services" | "database" | "scope" | "now">;

/** Hourly work on one group. Like a tool it only plans, and the ledger commits. */
export interface Job {
  /** The `tool` of its audit records. */
  readonly name: string;
  /** For a job that is always due: it is asked only once a run. */
  readonly once?: boolean;
  /** A bounded number of the steps that are due. It is asked again after they commit, until it gives none. */
  due(context: JobContext): Promise<Step[]>;
}

export function jobContextOf(services: Services, groupId: string): JobContext {
  const [database, now] = [services.database(groupId), new Date().toISOString()];
  return { services, database, scope: wholeGroup(database, now), now };
}

export function commitStep(
  services: Services,
  group: HotelGroup,
  name: string,
  { facts, ...work }: Step,
): Promise<Commit> {
  const { record } = actionOf(outsider(group, "system"), name);
  return services.commit({ ...work, record: { ...record, status: "ok", ...facts } });
}
