// The one path of a tool call.
import type { Caller } from "../../kernel/caller.ts";
import { formatMoney, formatMoneyForPeople } from "../../kernel/money.ts";
import { denied, invalid, Refusal } from "../../kernel/refusal.ts";
import { holds } from "../../kernel/roles.ts";
import { ownWords } from "../../kernel/sentence.ts";
import { removeInstructions } from "../guard/instructions.ts";
import type { Services } from "../services.ts";
import { signedPath } from "../signed-links.ts";
import { scopeOf } from "../store/scope.ts";
import { NOTICE, type Plan, type Tool, type ToolContext, type ToolValues } from "../tools/define.ts";
import type { Viewer } from "../tools/shapes.ts";
import { parseArguments } from "./arguments.ts";
import { logged } from "./call-log.ts";
import { doubtfulNotice } from "./doubts.ts";
import { once } from "./once.ts";
import { OutsideCheck } from "./outside-check.ts";
import { actionOf, type CountRefusal, type Note, type Recorded, runRecorded } from "./recorded.ts";
import { planOnce } from "./retries.ts";
import { notingWhatWasRefused } from "./turned-away.ts";

export interface Call {
  readonly caller: Caller;
  readonly name: string;
  readonly args: unknown;
  /** Set for a form that writes, so that it takes effect once. */
  readonly sendKey?: string | undefined;
}

/** The rate limiter's verdict. */
export interface Admission {
  /** Set when the call may not run. */
  readonly refusal?: Refusal | undefined;
  /** Set when a refusal, at whichever stage, gets no record of its own. */
  readonly count?: CountRefusal | undefined;
}

const ADMITTED: Admission = {};

export function callTool(
  services: Services,
  call: Call,
  admission: Admission = ADMITTED,
): Promise<Recorded<unknown>> {
  const { caller, name } = call;
  if (!services.catalogue.has(name)) {
    // A name that no tool has is the caller's own text, which never enters a record.
    const refusal = invalid`No tool has that name. List the tools and use one of them.`;
    return runStages(services, { ...call, name: "unknown_tool" }, refusal, admission);
  }
  const tool = services.catalogue.registryFor(caller).find(name) ?? services.catalogue.whyNot(caller, name);
  return runStages(services, call, tool, admission);
}

/** A signed-in person's own click. It also reaches the console's tools, which are in no catalogue. */
export function callInConsole<Shown>(
  services: Services,
  tool: Tool<Shown>,
  { caller, args, sendKey }: Omit<Call, "name">,
): Promise<Recorded<Shown>> {
  const isAllowed = caller.channel === "console" && holds(caller.role, tool.permission);
  const allowed = isAllowed ? tool : denied`Your role may not do that.`;
  return runStages(services, { caller, name: tool.name, args, sendKey }, allowed, ADMITTED);
}

/** Rate limit, permission, validate, outside check, tool, field view and guard, outside check, record. */
function runStages<Shown>(
  services: Services,
  { caller, name, args, sendKey }: Call,
  tool: Tool<Shown> | Refusal,
  admission: Admission,
): Promise<Recorded<Shown>> {
  const action = actionOf(caller, name, args);
  const outside = tool instanceof Refusal ? undefined : OutsideCheck.of(services, tool, caller);

  const plan = notingWhatWasRefused(services, { groupId: caller.groupId, args }, async (note) => {
    if (admission.refusal) throw admission.refusal;
    if (tool instanceof Refusal) throw tool;
    const input = parseArguments(tool, args);
    return once(services, { key: sendKey, caller, name, args }, note, async (note) => {
      await outside?.before(input, note);
      const { output, ...work } = await runTool(services, tool, { caller, input }, note);
      const shown = guardedView(tool, output, caller, note);
      return { ...work, result: outside ? await outside.after(input, shown, note) : shown };
    });
  });
  return logged(action, runRecorded(services, action, plan, admission.count));
}

function runTool(
  services: Services,
  tool: Tool,
  { caller, input }: { caller: Caller; input: ToolValues },
  note: Note,
): Promise<Plan<ToolValues>> {
  const { settings, features } = services;
  const database = services.database(caller.groupId);
  const now = new Date().toISOString();
  const asset: ToolContext["asset"] = (folder) => services.asset(`${folder}/${caller.groupId}.json`);
  const link: ToolContext["link"] = (...what) =>
    ownWords(settings.BASE_URL + signedPath(settings, caller, ...what));
  const context = {
    caller,
    scope: scopeOf(database, caller, now),
    now,
    note,
    settings,
    features,
    asset,
    link,
  };
  return tool.tier === 1 ? tool.run(input, context) : planOnce(tool, input, context, { caller, database });
}

function guardedView<Shown>(
  tool: Tool<Shown>,
  output: ToolValues,
  { role, channel }: Caller,
  note: Note,
): Shown {
  let removals = 0;
  const suspects = new Set<string>();
  const guard: Viewer["guard"] = (text, spans) => {
    const guarded = removeInstructions(text, spans);
    removals += guarded.removals;
    if (guarded.isSuspect) suspects.add(guarded.text);
    return guarded.text;
  };
  const shown = tool.output.view(
    { ...output, notice: NOTICE },
    { role, guard, writeMoney: channel === "console" ? formatMoneyForPeople : formatMoney },
  );
  if (removals > 0) note({ removals });
  return suspects.size === 0 ? shown : { ...shown, notice: String(doubtfulNotice(shown, suspects)) };
}

/** "code: what to do next", safe to show to an assistant. */
export function refusalText({ code, advice }: Refusal): string {
  return `${code}: ${advice.render((text) => removeInstructions(text).text)}`;
}
