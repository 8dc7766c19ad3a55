import type { Context } from "hono";
import { refusalText } from "../engine/pipeline/call.ts";
import { retryStale, toRefusal } from "../engine/pipeline/recorded.ts";
import { replyOf } from "../engine/pipeline/reply.ts";
import type { Services } from "../engine/services.ts";
import type { Prompt } from "../engine/tools/prompt.ts";
import type { Freshness } from "../features/access/index.ts";
import type { Caller } from "../kernel/caller.ts";
import { denied, type Refusal, unavailable } from "../kernel/refusal.ts";
import { readMessage, rpcError, SERVER_ERROR } from "./body.ts";
import { instructionsFor, promptsFor, toolsFor } from "./introduction.ts";
import { answerPlainCall } from "./plain-call.ts";
import { serveMessage } from "./server.ts";
import { callInSession, type Sessions } from "./session.ts";
import type { Answer, Toolbox } from "./toolbox.ts";

/** One way in: how it learns who is calling, and what it answers to a stranger. */
export interface Authentication {
  identify(freshness: Freshness): Promise<Caller | null>;
  turnAway(): Response;
}

export interface McpServices {
  readonly services: Services;
  readonly sessions: Sessions;
}

export async function serveMcp(
  c: Context,
  authentication: Authentication,
  mcp: McpServices,
): Promise<Response> {
  const request = c.req.raw;
  if (request.method === "OPTIONS") return new Response(null, { status: 204 });
  // No GET stream: idle streams hang Workers, and this server never speaks first.
  if (request.method !== "POST") return rpcError(405, SERVER_ERROR, "Use POST.", { Allow: "POST" });

  const message = await readMessage(c);
  // Only a tool call passes the ledger, which is what makes a cached caller safe.
  const isCall = message instanceof Response || message.method === "tools/call";
  // The outside check is asked before the ledger, and must hear nothing of a revoked caller.
  const mayBeCached = isCall && mcp.services.settings.SHIELD_MODE === "off";
  const caller = await authentication.identify(mayBeCached ? "cached" : "fresh").catch(toRefusal);
  if (caller === null) return authentication.turnAway();
  if (message instanceof Response) return message;
  if (caller instanceof Error && !isCall)
    return rpcError(503, SERVER_ERROR, refusalText(caller), { "Retry-After": "5" });

  const toolbox =
    caller instanceof Error ? refusingToolbox(caller) : new SessionToolbox(caller, authentication, mcp);
  const response = await (answerPlainCall(request, message, toolbox) ??
    serveMessage(request, message, toolbox));
  return toolbox instanceof SessionToolbox && toolbox.lostAccess ? authentication.turnAway() : response;
}

/** When the credential cannot be read, a tool call still gets an answer that its client can show. */
function refusingToolbox(refusal: Refusal): Toolbox {
  return {
    instructions: async () => "",
    list: async () => [],
    prompts: () => [],
    resources: () => [],
    has: () => true,
    call: async () => replyOf(refusal),
  };
}

class SessionToolbox implements Toolbox {
  /** Set when a cached credential turned out to have been revoked. */
  lostAccess = false;
  readonly #caller: Caller;
  readonly #authentication: Authentication;
  readonly #mcp: McpServices;

  constructor(caller: Caller, authentication: Authentication, mcp: McpServices) {
    this.#caller = caller;
    this.#authentication = authentication;
    this.#mcp = mcp;
  }

  instructions(): Promise<string> {
    return instructionsFor(this.#mcp.services, this.#caller);
  }

  list(): ReturnType<Toolbox["list"]> {
    return toolsFor(this.#mcp.services, this.#caller);
  }

  prompts(): readonly Prompt[] {
    return promptsFor(this.#mcp.services, this.#caller);
  }

  resources(): ReturnType<Toolbox["resources"]> {
    return this.#mcp.services.catalogue.registryFor(this.#caller).resources;
  }

  has(name: string): boolean {
    return this.#mcp.services.catalogue.has(name);
  }

  async call(name: string, args: unknown): Promise<Answer> {
    const reread = async (): Promise<Caller> => {
      const current = await this.#authentication.identify("fresh");
      if (current !== null) return current;
      this.lostAccess = true;
      throw denied`This credential no longer works.`;
    };
    try {
      return await retryStale<Caller, Answer>(this.#caller, reread, async (caller) => {
        const reply = await callInSession(this.#mcp.sessions, { caller, name, args });
        // Only a receipt shows that the ledger checked the cached caller. A counted refusal has none.
        if (reply.kind === "stale" || reply.receipt !== null) return reply;
        return (await reread()).accessVersion === caller.accessVersion ? reply : { kind: "stale" };
      });
    } catch (error) {
      // Logged here. A session that was reset mid-call is an outage to the caller, not a bug to report.
      toRefusal(error);
    }
    return replyOf(
      unavailable`The server could not finish the call. Try again shortly; repeating it is safe.`,
    );
  }
}
