import type { Context, Hono } from "hono";
import { consoleCallerOf } from "../../features/access/callers.ts";
import { signInOf } from "../../features/access/sign-in/sign-ins.ts";
import type { SignedIn } from "../../features/access/store/sign-ins.ts";
import type { Copilot } from "../../features/copilot/conversation.ts";
import type { Caller } from "../../kernel/caller.ts";
import { denied } from "../../kernel/refusal.ts";
import { ROLE_NAMES, type Role } from "../../kernel/roles.ts";
import { callInConsole } from "../pipeline/call.ts";
import type { Administration } from "../pipeline/operation.ts";
import { resultOf } from "../pipeline/recorded.ts";
import type { Services } from "../services.ts";
import type { Tool } from "../tools/define.ts";
import { cookiesOf } from "./cookies.ts";

/** A part of the console, mounted at `/console/GROUP/<path>`. */
export interface Section {
  readonly path: string;
  /** Its entries in the navigation, each with a path below the group's. */
  readonly links: readonly { readonly label: string; readonly path: string }[];
  /** Who may open it. A person with several of these acts in the one they chose, else in the first. */
  readonly roles: readonly Role[];
  /** The role that lands here on signing in, though an earlier section is open to it. */
  readonly homeOf?: Role;
  readonly routes: Hono<ConsoleEnv>;
}

/** Who is at the console, for one request. */
export interface ConsoleSession {
  readonly services: Services;
  readonly copilot: Copilot;
  readonly request: Request;
  readonly signedIn: SignedIn;
  readonly caller: Caller;
  /** "/console/GROUP" */
  readonly base: string;
  /** The sections that this person may open. */
  readonly sections: readonly Section[];
}

export interface ConsoleEnv {
  Variables: { session: ConsoleSession };
}

export type ConsoleContext = Context<ConsoleEnv>;

export const ROLE_COOKIE = "role.";

export function callerAmong(
  roles: readonly Role[],
  { services, request, signedIn }: Pick<ConsoleSession, "services" | "request" | "signedIn">,
): Caller {
  const chosen = cookiesOf(request).get(ROLE_COOKIE + signedIn.group.groupId);
  const held = roles.flatMap((role) => signedIn.grants.find((grant) => grant.role === role) ?? []);
  const grant = held.find(({ role }) => role === chosen) ?? held[0];
  if (grant === undefined)
    throw denied`This page is for: ${roles.map((role) => ROLE_NAMES[role]).join(", ")}.`;
  return consoleCallerOf(signedIn, grant, services);
}

/** Runs a tool through the pipeline as the signed-in person. A refusal is recorded, then thrown. */
export async function useTool<Shown>(
  session: ConsoleSession,
  tool: Tool<Shown>,
  args: object = {},
): Promise<Shown> {
  const { services, request, caller } = session;
  const outcome = await callInConsole(services, tool, { caller, args });
  if (outcome.kind !== "stale") return resultOf(outcome).result;
  const signedIn = await signInOf(services, request, caller.groupId);
  if (signedIn === null) throw denied`Your sign-in has ended.`;
  const current = callerAmong([caller.role], { services, request, signedIn });
  return resultOf(await callInConsole(services, tool, { caller: current, args })).result;
}

/** For the operations, which refuse anyone but an admin. */
export function administration({ services, signedIn, caller }: ConsoleSession): Administration {
  return { services, group: signedIn.group, by: caller };
}
