// An operation is what people do to run a group. Like a tool it only plans, and no assistant can call it.

import { z } from "zod";
import type { Principal } from "../../kernel/caller.ts";
import { denied, Refusal } from "../../kernel/refusal.ts";
import { IMPORTER } from "../../kernel/roles.ts";
import { type Sentence, say } from "../../kernel/sentence.ts";
import { validate } from "../../kernel/validate.ts";
import { groupNamed, type Services } from "../services.ts";
import type { GroupDatabase } from "../store/database.ts";
import type { HotelGroup } from "../store/directory.ts";
import { type Scope, wholeGroup } from "../store/scope.ts";
import { once } from "./once.ts";
import {
  actionOf,
  type Note,
  outsider,
  resultOf,
  retryStale,
  runRecorded,
  type Settled,
  type Work,
} from "./recorded.ts";

/** Who asks for an operation, and in which group. */
export interface Requester<Who extends Principal = Principal> {
  readonly services: Services;
  readonly group: HotelGroup;
  readonly caller: Who;
  /** The caller as they stand now. It throws if their access has ended. */
  reread(): Promise<Who>;
  /** The same for each send of one form or admin request, so that it takes effect once. */
  readonly sendKey?: string | undefined;
}

export interface OperationContext extends Requester {
  readonly database: GroupDatabase;
  /** The whole group, for the stores that tools use too. */
  readonly scope: Scope;
  readonly now: string;
  readonly note: Note;
}

export interface Operation<Result = unknown, Input extends z.ZodRawShape = z.ZodRawShape> {
  /** The `tool` of its audit records. */
  readonly name: string;
  readonly who: readonly Principal["role"][];
  /** What everyone else is told, where the reason is not plain. */
  readonly whyNot?: Sentence;
  /** Below `/admin/v1/groups/:group`. Its parameters, and its query or body, are the input. */
  readonly route?: `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;
  readonly status?: 201;
  readonly input: z.ZodObject<Input>;
  /** Its input is hashed as one string, since the canonical form of a thousand rows costs more than storing them. */
  readonly isBulky?: true;
  run(input: z.output<z.ZodObject<Input>>, context: OperationContext): Promise<Work<Result>>;
}

export const OPERATOR = ["operator"] as const;
export const ADMINS = [...OPERATOR, "admin"] as const;
export const IMPORTERS = [...ADMINS, IMPORTER] as const;

export function defineOperation<Result, Input extends z.ZodRawShape>(
  declaration: Omit<Operation<Result, Input>, "input"> & { readonly input: Input },
): Operation<Result, Input> {
  return { ...declaration, input: z.strictObject(declaration.input) };
}

/** For a caller who cannot be read again, or need not be. */
export function requesterOf(
  services: Services,
  group: HotelGroup,
  caller = outsider(group, "operator"),
): Requester {
  return { services, group, caller, reread: async () => caller };
}

export async function asOperator(services: Services, groupId: string): Promise<Requester> {
  return requesterOf(services, await groupNamed(services, groupId));
}

/** A refusal is recorded, then thrown. */
export async function perform<Result>(
  requester: Requester,
  operation: Operation<Result>,
  args: unknown = {},
): Promise<Result> {
  return resultOf(await settle(requester, operation, args)).result;
}

/** Permission, validate, operation, record. */
export function settle<Result>(
  requester: Requester,
  operation: Operation<Result>,
  args: unknown,
): Promise<Settled<Result>> {
  const { services, group } = requester;
  const database = services.database(group.groupId);
  const hashed = operation.isBulky ? JSON.stringify(args) : args;
  return retryStale(requester.caller, requester.reread, (caller) => {
    const action = actionOf(caller, operation.name, hashed);
    // One request sends many chunks, and each takes effect once.
    const name = operation.isBulky ? `${operation.name} ${action.record.args_sha256}` : operation.name;
    const send = { key: requester.sendKey, caller, name, args: operation.isBulky ? null : args };
    return runRecorded(services, action, async (note) => {
      if (caller.groupId !== group.groupId || !operation.who.includes(caller.role))
        throw turnedDown(operation, caller);
      const input = validate(operation.input, args);
      const now = new Date().toISOString();
      const context = { ...requester, caller, database, scope: wholeGroup(database, now), now };
      return once(services, send, note, (note) => operation.run(input, { ...context, note }));
    });
  });
}

function turnedDown({ whyNot }: Operation, { role }: Principal): Refusal {
  if (role === IMPORTER) return denied`An import key can only import into its own group.`;
  return new Refusal("denied", whyNot ?? say`Only an admin of this group may do that.`);
}
