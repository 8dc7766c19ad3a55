// No record, no result: the loop that tool calls and operations share.

import type { Principal } from "../../kernel/caller.ts";
import { keyedHash } from "../../kernel/hashing.ts";
import { newId } from "../../kernel/ids.ts";
import { conflict, Refusal, unavailable } from "../../kernel/refusal.ts";
import { say } from "../../kernel/sentence.ts";
import { type Receipt, type RecordDraft, type RecordFacts, STATUS_OF_REFUSAL } from "../audit/record.ts";
import type { Services } from "../services.ts";
import { type Change, isStoreFailure, loggable } from "../store/database.ts";

/** Who did what, known before the work starts. */
export interface Action {
  readonly record: Pick<
    RecordDraft,
    "hotel_group_id" | "role" | "subject" | "credential" | "tool" | "args_sha256"
  >;
  readonly accessVersion?: number | undefined;
}

export interface Work<Result> {
  readonly result: Result;
  readonly changes?: readonly Change[] | undefined;
  readonly changesAccess?: boolean | undefined;
}

export type Note = (facts: RecordFacts) => void;

export type Settled<Result> =
  | { readonly kind: "result"; readonly result: Result; readonly receipt: Receipt }
  /** The receipt is null when the refusal was only counted, or its record could not be written. */
  | { readonly kind: "refusal"; readonly refusal: Refusal; readonly receipt: Receipt | null };

/** The credential must be read again. Nothing was done or recorded. */
export type Stale = { readonly kind: "stale" };
export type Recorded<Result> = Settled<Result> | Stale;

/** Takes the place of a record for each refusal, where strangers could fill the log with them. */
export type CountRefusal = (refusal: Refusal) => Promise<void>;

const MAX_PLANS = 5;
const MAX_STALE_ATTEMPTS = 5;

/** The only place where a record gets its actor. */
export function actionOf(who: Principal, tool: string, args: unknown = {}): Action {
  return {
    accessVersion: who.accessVersion,
    record: {
      hotel_group_id: who.groupId,
      role: who.role,
      subject: who.subject,
      credential: who.credentialId,
      tool,
      args_sha256: keyedHash(who.hashKey, "arguments", args ?? {}),
    },
  };
}

/** Those who act on a group without being one of its people. */
export function outsider(
  { groupId, hashKey }: Pick<Principal, "groupId" | "hashKey">,
  role: "operator" | "system" | "anonymous",
): Principal {
  return { groupId, hashKey, role, subject: keyedHash(hashKey, "subject", role) };
}

/** A change of access makes every caller of the group stale. `reread` throws for one whose own access ended. */
export async function retryStale<Who, Outcome extends { readonly kind: string }>(
  caller: Who,
  reread: () => Promise<Who>,
  attempt: (caller: Who) => Promise<Outcome | Stale>,
): Promise<Outcome> {
  for (let attempts = 0; attempts < MAX_STALE_ATTEMPTS; attempts++) {
    const outcome = await attempt(attempts === 0 ? caller : await reread());
    if (outcome.kind !== "stale") return outcome as Outcome;
  }
  throw accessChanged();
}

/** Plans the work and commits it with its record. A plan that loses a race is made again on the new facts. */
export async function runRecorded<Result>(
  services: Services,
  action: Action,
  plan: (note: Note) => Promise<Work<Result>>,
  count?: CountRefusal,
): Promise<Recorded<Result>> {
  const refuse = async (refusal: Refusal, facts: RecordFacts): Promise<Recorded<never>> => {
    if (count === undefined) return recordRefusal(services, action, refusal, facts);
    await count(refusal);
    return { kind: "refusal", refusal, receipt: null };
  };
  for (let plans = 1; ; plans++) {
    const facts: RecordFacts = {};
    const work = await plan((more) => Object.assign(facts, more)).catch(toRefusal);
    if (work instanceof Refusal) return refuse(work, facts);

    const commit = await services.commit({
      record: { ...action.record, status: "ok", detail: "done", ...facts },
      changes: work.changes ?? [],
      accessVersion: action.accessVersion,
      changesAccess: work.changesAccess,
    });
    if (commit.outcome === "committed")
      return { kind: "result", result: work.result, receipt: commit.receipt };
    if (commit.outcome === "stale") return { kind: "stale" };
    if (commit.outcome === "failed") return refuse(unrecordable(), subjectOf(facts));
    if (plans === MAX_PLANS) {
      const busy = conflict`Others keep changing this at the same moment. Nothing was changed; try again.`;
      return refuse(busy, subjectOf(facts));
    }
  }
}

export async function recordRefusal(
  services: Services,
  action: Action,
  refusal: Refusal,
  facts: RecordFacts = {},
): Promise<Recorded<never>> {
  const { code } = refusal;
  const commit = await services.commit({
    record: { ...action.record, detail: code, ...facts, status: STATUS_OF_REFUSAL[code], code },
    changes: [],
    accessVersion: action.accessVersion,
  });
  if (commit.outcome === "committed") return { kind: "refusal", refusal, receipt: commit.receipt };
  if (commit.outcome === "stale") return { kind: "stale" };
  // Even a refusal tells the caller something, so it is withheld too.
  return { kind: "refusal", refusal: unrecordable(), receipt: null };
}

/** For callers that want a refusal thrown. */
export function resultOf<Result>(outcome: Recorded<Result>): { result: Result; receipt: Receipt } {
  if (outcome.kind === "refusal") throw outcome.refusal;
  if (outcome.kind === "stale") throw accessChanged();
  return outcome;
}

/** What the call was about, without what its plan meant to make: that was not confirmed. */
function subjectOf({ property, booking }: RecordFacts): RecordFacts {
  return { ...(property && { property }), ...(booking && { booking }) };
}

function accessChanged(): Refusal {
  return conflict`The group's access rules changed just now. Try again.`;
}

export function unrecordable(): Refusal {
  return unavailable`The call could not be confirmed in the audit log, so it has no result. Try again shortly; repeating it is safe.`;
}

/** The cause of an unexpected error goes to the log under an id. The caller gets only the id. */
export function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const id = newId("ERR");
  console.error({ event: "call_failed", id, error: loggable(error) });
  return isStoreFailure(error)
    ? unavailable`The hotel's records cannot be read right now. Try again shortly, and do not assume an answer.`
    : new Refusal("internal", say`Something went wrong on the server. Tell the operator the id ${id}.`);
}
