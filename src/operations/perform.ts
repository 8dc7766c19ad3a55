import { keyedHash } from "../audit/hashing.ts";
import type { Receipt } from "../audit/record.ts";
import type { Caller } from "../domain/caller.ts";
import { denied, notFound } from "../domain/refusal.ts";
import { actionOf } from "../pipeline/call.ts";
import { type Action, type Note, resultOf, runRecorded, type Work } from "../pipeline/recorded.ts";
import type { Services } from "../pipeline/services.ts";
import type { GroupDatabase } from "../store/database.ts";
import type { HotelGroup } from "../store/directory.ts";

/** Who is running a group: the installation's operator, or one of the group's admins. */
export interface Administration {
  readonly services: Services;
  readonly group: HotelGroup;
  readonly by: Caller | "operator";
}

export interface OperationContext {
  readonly database: GroupDatabase;
  readonly now: string;
  readonly note: Note;
}

export async function asOperator(services: Services, groupId: string): Promise<Administration> {
  const group = await services.directory.group(groupId);
  if (group === undefined)
    throw notFound`There is no group ${groupId}. Make it with "hotel-tools group create".`;
  return { services, group, by: "operator" };
}

/** Runs an operation through the ledger, like a tool call. A refusal is recorded, then thrown. */
export async function perform<Result>(
  admin: Administration,
  name: string,
  args: unknown,
  plan: (context: OperationContext) => Promise<Work<Result>>,
): Promise<Result> {
  return (await performWithReceipt(admin, name, args, plan)).result;
}

export async function performWithReceipt<Result>(
  { services, group, by }: Administration,
  name: string,
  args: unknown,
  plan: (context: OperationContext) => Promise<Work<Result>>,
): Promise<{ result: Result; receipt: Receipt }> {
  const action = by === "operator" ? operatorAction(group, name, args) : actionOf(by, name, args);
  const outcome = await runRecorded(services, action, async (note) => {
    if (by !== "operator" && (by.role !== "admin" || by.groupId !== group.groupId)) {
      throw denied`Only an admin of this group may do that.`;
    }
    return plan({ database: services.database(group.groupId), now: new Date().toISOString(), note });
  });
  return resultOf(outcome);
}

/** What a person of any role does about their own account. */
export async function performAs<Result>(
  services: Services,
  caller: Caller,
  name: string,
  args: unknown,
  plan: (context: OperationContext) => Promise<Work<Result>>,
): Promise<Result> {
  const outcome = await runRecorded(services, actionOf(caller, name, args), (note) =>
    plan({ database: services.database(caller.groupId), now: new Date().toISOString(), note }),
  );
  return resultOf(outcome).result;
}

function operatorAction({ groupId, hashKey }: HotelGroup, name: string, args: unknown): Action {
  return {
    record: {
      hotel_group_id: groupId,
      role: "operator",
      subject: keyedHash(hashKey, "subject", "operator"),
      tool: name,
      args_sha256: keyedHash(hashKey, "arguments", args ?? {}),
    },
  };
}
