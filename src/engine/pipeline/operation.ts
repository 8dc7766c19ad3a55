import type { Caller, ImportKey } from "../../kernel/caller.ts";
import { keyedHash } from "../../kernel/hashing.ts";
import { denied, notFound } from "../../kernel/refusal.ts";
import { IMPORTER } from "../../kernel/roles.ts";
import type { Receipt } from "../audit/record.ts";
import type { Services } from "../services.ts";
import type { GroupDatabase } from "../store/database.ts";
import type { HotelGroup } from "../store/directory.ts";
import { actionOf } from "./call.ts";
import { type Action, type Note, resultOf, runRecorded, type Work } from "./recorded.ts";

/** Who is running a group: the installation's operator, one of the group's admins, or an import key. */
export interface Administration {
  readonly services: Services;
  readonly group: HotelGroup;
  readonly by: Caller | ImportKey | "operator";
  /** For work of many steps, which goes on after a change of access unless that change ended its own. */
  readonly reread?: () => Promise<Caller | ImportKey | null>;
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
  admin: Administration,
  name: string,
  args: unknown,
  plan: (context: OperationContext) => Promise<Work<Result>>,
): Promise<{ result: Result; receipt: Receipt }> {
  const { services, group, by, reread } = admin;
  const action = by === "operator" ? operatorAction(group, name, args) : actionOf(by, name, args);
  const outcome = await runRecorded(services, action, async (note) => {
    requireAllowed(admin, name);
    return plan({ database: services.database(group.groupId), now: new Date().toISOString(), note });
  });
  if (outcome.kind !== "stale" || reread === undefined) return resultOf(outcome);
  const current = await reread();
  if (current === null) throw denied`Your access has ended.`;
  return performWithReceipt({ services, group, by: current }, name, args, plan);
}

function requireAllowed({ group, by }: Administration, name: string): void {
  if (by === "operator") return;
  const isOwnGroup = by.groupId === group.groupId;
  if (by.role === IMPORTER) {
    if (isOwnGroup && name.startsWith("import.")) return;
    throw denied`An import key can only import into its own group.`;
  }
  if (!isOwnGroup || by.role !== "admin") throw denied`Only an admin of this group may do that.`;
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
