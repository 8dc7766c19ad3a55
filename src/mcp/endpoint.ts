import type { Context } from "hono";
import type { Freshness } from "../auth/authenticator.ts";
import type { Caller } from "../domain/caller.ts";
import { denied, type Refusal, unavailable } from "../domain/refusal.ts";
import { refusalText } from "../pipeline/call.ts";
import { toRefusal } from "../pipeline/recorded.ts";
import type { Services } from "../pipeline/services.ts";
import { readMessage, rpcError, SERVER_ERROR } from "./body.ts";
import { answerPlainCall } from "./plain-call.ts";
import { serveMessage } from "./server.ts";
import { callInSession, type Sessions } from "./session.ts";
import type { Answer, Toolbox } from "./toolbox.ts";

/** One way in: how it learns who is calling, and what it answers to a stranger. */
export interface Door {
  identify(freshness: Freshness): Promise<Caller | null>;
  turnAway(): Response;
}

export interface McpServices {
  readonly services: Services;
  readonly sessions: Sessions;
}

const MAX_STALE_ATTEMPTS = 5;

export async function serveMcp(c: Context, door: Door, mcp: McpServices): Promise<Response> {
  const request = c.req.raw;
  if (request.method === "OPTIONS") return new Response(null, { status: 204 });
  // No GET stream: idle streams hang Workers, and this server never speaks first.
  if (request.method !== "POST") return rpcError(405, SERVER_ERROR, "Use POST.", { Allow: "POST" });

  const message = await readMessage(c);
  // Only a tool call passes the ledger, which is what makes a cached caller safe.
  const isCall = message instanceof Response || message.method === "tools/call";
  // The outside check is asked before the ledger, and must hear nothing of a revoked caller.
  const mayBeCached = isCall && mcp.services.settings.SHIELD_MODE === "off";
  const caller = await door.identify(mayBeCached ? "cached" : "fresh").catch(toRefusal);
  if (caller === null) return door.turnAway();
  if (message instanceof Response) return message;
  if (caller instanceof Error && !isCall)
    return rpcError(503, SERVER_ERROR, refusalText(caller), { "Retry-After": "5" });

  const toolbox = caller instanceof Error ? refusingToolbox(caller) : new SessionToolbox(caller, door, mcp);
  const response = await (answerPlainCall(request, message, toolbox) ??
    serveMessage(request, message, toolbox));
  return toolbox instanceof SessionToolbox && toolbox.lostAccess ? door.turnAway() : response;
}

function refuse(refusal: Refusal): Answer {
  return { kind: "refusal", text: refusalText(refusal), receipt: null };
}

/** When the credential cannot be read, a tool call still gets an answer that its client can show. */
function refusingToolbox(refusal: Refusal): Toolbox {
  return { list: () => [], resources: () => [], has: () => true, call: async () => refuse(refusal) };
}

class SessionToolbox implements Toolbox {
  /** Set when a cached credential turned out to have been revoked. */
  lostAccess = false;
  readonly #caller: Caller;
  readonly #door: Door;
  readonly #mcp: McpServices;

  constructor(caller: Caller, door: Door, mcp: McpServices) {
    this.#caller = caller;
    this.#door = door;
    this.#mcp = mcp;
  }

  list(): ReturnType<Toolbox["list"]> {
    return this.#mcp.services.catalogue.registryFor(this.#caller).listing;
  }

  resources(): ReturnType<Toolbox["resources"]> {
    return this.#mcp.services.catalogue.registryFor(this.#caller).resources;
  }

  has(name: string): boolean {
    return this.#mcp.services.catalogue.has(name);
  }

  async call(name: string, args: unknown): Promise<Answer> {
    try {
      let caller = this.#caller;
      for (let attempt = 0; attempt < MAX_STALE_ATTEMPTS; attempt++) {
        const reply = await callInSession(this.#mcp.sessions, { caller, name, args });
        // Only a receipt shows that the ledger checked the cached caller. A counted refusal has none.
        if (reply.kind !== "stale" && reply.receipt !== null) return reply;
        const current = await this.#door.identify("fresh");
        if (current === null) {
          this.lostAccess = true;
          return refuse(denied`This credential no longer works.`);
        }
        if (reply.kind !== "stale" && current.accessVersion === caller.accessVersion) return reply;
        caller = current;
      }
    } catch (error) {
      // Logged here. A session that was reset mid-call is an outage to the caller, not a bug to report.
      toRefusal(error);
    }
    return refuse(
      unavailable`The server could not finish the call. Try again shortly; repeating it is safe.`,
    );
  }
}
