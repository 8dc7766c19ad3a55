// The one path of a tool call: rate limit, permission, validate, outside check, tool, field view, guard,
// outside check, record.

import type { Caller, Principal } from "../../kernel/caller.ts";
import { keyedHash } from "../../kernel/hashing.ts";
import { denied, invalid, type Refusal } from "../../kernel/refusal.ts";
import { holds } from "../../kernel/roles.ts";
import { ownWords } from "../../kernel/sentence.ts";
import { ScopedStore } from "../../store/scoped-store.ts";
import { removeInstructions } from "../guard/instructions.ts";
import type { Services } from "../services.ts";
import { NOTICE, type Tool, type ToolContext } from "../tools/define.ts";
import { parseArguments } from "./arguments.ts";
import { logged } from "./call-log.ts";
import { OutsideCheck } from "./outside-check.ts";
import { type Action, type Note, type Recorded, recordRefusal, runRecorded, type Work } from "./recorded.ts";
import { planOnce } from "./retries.ts";

export interface Call {
  readonly caller: Caller;
  readonly name: string;
  readonly args: unknown;
}

/** The rate limiter's verdict. A refusal that it has counted gets no record of its own. */
export type Admission =
  | { readonly admitted: true }
  | { readonly admitted: false; readonly refusal: Refusal; readonly counted: boolean };

export function callTool(services: Services, call: Call, admission: Admission): Promise<Recorded<unknown>> {
  // A name that no tool has is the caller's own text, which never enters a record.
  const action = actionOf(
    call.caller,
    services.catalogue.has(call.name) ? call.name : "unknown_tool",
    call.args,
  );
  return logged(action, answer(services, action, call, admission));
}

async function answer(
  services: Services,
  action: Action,
  call: Call,
  admission: Admission,
): Promise<Recorded<unknown>> {
  const { caller, name } = call;
  if (!admission.admitted) {
    const { refusal, counted } = admission;
    return counted ? { kind: "refusal", refusal, receipt: null } : recordRefusal(services, action, refusal);
  }
  const tool = services.catalogue.registryFor(caller).find(name);
  if (tool === undefined) {
    const refusal = services.catalogue.has(name)
      ? denied`${ownWords(name)} is not available to this ${caller.role} connection. Tell the person, and do not retry.`
      : invalid`No tool has that name. List the tools and use one of them.`;
    return recordRefusal(services, action, refusal);
  }
  return runRecorded(services, action, plannerOf(services, tool, call));
}

/** A signed-in person's own click. It also reaches the console's tools, which are in no catalogue. */
export function callInConsole<Shown>(
  services: Services,
  tool: Tool<Shown>,
  { caller, args }: Omit<Call, "name">,
): Promise<Recorded<Shown>> {
  const action = actionOf(caller, tool.name, args);
  if (caller.channel !== "console" || !holds(caller.role, tool.permission)) {
    return logged(action, recordRefusal(services, action, denied`Your role may not do that.`));
  }
  return logged(action, runRecorded(services, action, plannerOf(services, tool, { caller, args })));
}

export function actionOf(caller: Principal, tool: string, args: unknown): Action {
  return {
    accessVersion: caller.accessVersion,
    record: {
      hotel_group_id: caller.groupId,
      role: caller.role,
      subject: caller.subject,
      credential: caller.credentialId,
      tool,
      args_sha256: keyedHash(caller.hashKey, "arguments", args ?? {}),
    },
  };
}

function plannerOf<Shown>(
  services: Services,
  tool: Tool<Shown>,
  { caller, args }: Omit<Call, "name">,
): (note: Note) => Promise<Work<Shown>> {
  const outside = OutsideCheck.of(services, tool, caller);
  return async (note) => {
    const input = parseArguments(tool, args);
    await outside?.before(input, note);
    const work = await runTool(services, tool, { caller, input }, note);
    return outside ? { ...work, result: await outside.after(input, work.result, note) } : work;
  };
}

async function runTool<Shown>(
  services: Services,
  tool: Tool<Shown>,
  { caller, input }: { caller: Caller; input: Readonly<Record<string, unknown>> },
  note: Note,
): Promise<Work<Shown>> {
  const database = services.database(caller.groupId);
  const now = new Date().toISOString();
  const context: ToolContext = {
    caller,
    now,
    note,
    settings: services.settings,
    store: new ScopedStore(database, caller, now),
    policies: () => services.policies(caller.groupId),
  };
  const { output, ...effects } =
    tool.tier === 1
      ? await tool.run(input, context)
      : await planOnce(tool, input, context, { caller, database });

  let removals = 0;
  const guard = (text: string): string => {
    const guarded = removeInstructions(text);
    removals += guarded.removals;
    return guarded.text;
  };
  const result = tool.output.view({ ...output, notice: NOTICE }, { role: caller.role, guard });
  if (removals > 0) note({ removals });
  return { ...effects, result };
}

/** "code: what to do next", safe to show to an assistant. */
export function refusalText({ code, advice }: Refusal): string {
  return `${code}: ${advice.render((text) => removeInstructions(text).text)}`;
}
