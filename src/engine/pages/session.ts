import type { Context, Hono } from "hono";
import type { Child } from "hono/jsx";
import type { Caller } from "../../kernel/caller.ts";
import { sha256 } from "../../kernel/hashing.ts";
import type { Role } from "../../kernel/roles.ts";
import type { Settings } from "../../kernel/settings.ts";
import { callInConsole } from "../pipeline/call.ts";
import type { Requester } from "../pipeline/operation.ts";
import { type Recorded, resultOf, retryStale } from "../pipeline/recorded.ts";
import type { Services } from "../services.ts";
import type { Tool } from "../tools/define.ts";
import type { Refused } from "./forms.ts";
import type { StaticFile } from "./static.ts";

/** What a feature adds to the console. */
export interface Pages {
  readonly sections?: readonly Section[];
  /** Pages for guests, which take no sign-in and so check their own link. */
  readonly open?: (services: Services) => Hono;
  readonly scripts?: readonly StaticFile[];
  /** What it adds to an earlier feature's page, by the name of the place there. */
  readonly parts?: Readonly<Record<string, Part>>;
}

/** `subject` is the id of what the page is about, where it is about one thing. */
export type Part = (session: ConsoleSession, refused?: Refused, subject?: string) => Child | Promise<Child>;

/** A part of the console, mounted at `/console/GROUP/<path>`. */
export interface Section {
  readonly path: string;
  /** Its place in the navigation, lowest first. A person lands on the first that their role may open. */
  readonly rank: number;
  /** Its entries in the navigation, each with a path below the group's. */
  readonly links: readonly { readonly label: string; readonly path: string }[];
  /** Who may open it. A person with several of these acts in the one they chose, else in the first. */
  readonly roles: readonly Role[];
  /** The role that lands here on signing in, though an earlier section is open to it. */
  readonly homeOf?: Role;
  /** For a costly section: a person's requests a minute, within the limit of the whole console. */
  perMinute?(settings: Settings): number;
  readonly routes: Hono<ConsoleEnv>;
}

/** Who is at the console, for one request. */
export interface ConsoleSession extends Requester<Caller> {
  readonly request: Request;
  readonly personName: string | null;
  /** All that the person holds. */
  readonly roles: readonly Role[];
  /** "/console/GROUP" */
  readonly base: string;
  /** The sections that this person may open. */
  readonly sections: readonly Section[];
  readonly pages: readonly Pages[];
}

export interface ConsoleEnv {
  Variables: { session: ConsoleSession };
}

export type ConsoleContext = Context<ConsoleEnv>;

/** Runs a tool through the pipeline as the signed-in person. A refusal is recorded, then thrown. */
export async function useTool<Shown>(
  session: ConsoleSession,
  tool: Tool<Shown>,
  args: object = {},
): Promise<Shown> {
  const sendKey = tool.tier === 1 ? undefined : session.sendKey;
  // A newly drawn form is a new wish, which must not be taken for a repeat of like arguments.
  const keyed = sendKey === undefined ? args : { ...args, idempotency_key: sha256(sendKey) };
  const attempt = (caller: Caller): Promise<Recorded<Shown>> =>
    callInConsole(session.services, tool, { caller, args: keyed, sendKey });
  return resultOf(await retryStale(session.caller, session.reread, attempt)).result;
}

/** What later features add at this place. */
export function partsAt(place: string, ...given: Parameters<Part>): Promise<Child[]> {
  const [session] = given;
  return Promise.all(session.pages.map(({ parts }) => parts?.[place]?.(...given)));
}
