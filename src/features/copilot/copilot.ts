// The console's side of a conversation: whose it is, and the way to its object.
import { getAgentByName } from "agents";
import { z } from "zod";
import type { Form } from "../../engine/pages/forms.ts";
import type { ConsoleSession } from "../../engine/pages/session.ts";
import { defineOperation, perform } from "../../engine/pipeline/operation.ts";
import { dateField, slugField } from "../../kernel/fields.ts";
import { Refusal } from "../../kernel/refusal.ts";
import { holdersOf } from "../../kernel/roles.ts";
import { ownWords } from "../../kernel/sentence.ts";
import { signInHashOf, type Ticket } from "../access/index.ts";
import { CHECK_NAMES } from "../finance/index.ts";
import type { ConversationAgent, Conversations, Opening } from "./agent.ts";
import type { CardDecision, Conversation, CopilotEvent } from "./conversation.ts";
import { newConversationId, noSuchConversation, requireOwn } from "./conversation-ids.ts";
import { readEvents } from "./event-stream.ts";

declare module "../../engine/services.ts" {
  interface Services {
    readonly conversations: Conversations;
  }
}

const recordStart = defineOperation({
  name: "copilot.start",
  who: holdersOf("finance:read"),
  input: { property: slugField, date: dateField, check: z.enum(CHECK_NAMES).nullable().default(null) },
  run: async (topic) => ({ result: topic }),
});

/**
 * A refusal is thrown before any event. Another person's conversation is `not_found`. A turn runs to its end
 * whether or not its events are read.
 */
export class Copilot {
  readonly #session: ConsoleSession;

  constructor(session: ConsoleSession) {
    this.#session = session;
  }

  /** Gives the new conversation's id. */
  async start({ property, date, check }: Form["fields"]): Promise<string> {
    const { caller } = this.#session;
    const topic = await perform(this.#session, recordStart, { property, date, check });
    const id = newConversationId(caller);
    await (await this.#reach(id)).begin(topic, requireOwn(caller, id));
    return id;
  }

  async read(id: string): Promise<Conversation> {
    const stored = await (await this.#reach(id)).read();
    if (stored === null) throw noSuchConversation();
    return { ...JSON.parse(stored), deletedAt: requireOwn(this.#session.caller, id) };
  }

  /** Its first events are the skipping of any open card, and the question. */
  async send(id: string, text: string): Promise<AsyncIterable<CopilotEvent>> {
    return eventsOf(await (await this.#reach(id)).send(this.#ticket, text));
  }

  /** A card that has been decided is a `conflict`. */
  async decide(id: string, decision: CardDecision): Promise<AsyncIterable<CopilotEvent>> {
    return eventsOf(await (await this.#reach(id)).decide(this.#ticket, decision));
  }

  #reach(id: string): Promise<DurableObjectStub<ConversationAgent>> {
    const { services, caller } = this.#session;
    requireOwn(caller, id);
    return getAgentByName(services.conversations, `${caller.groupId} ${id}`);
  }

  get #ticket(): Ticket {
    const { request, caller } = this.#session;
    const { groupId, role } = caller;
    return { groupId, role, secretHash: signInHashOf(request, groupId) };
  }
}

function eventsOf(opening: Opening): AsyncIterable<CopilotEvent> {
  if ("code" in opening) throw new Refusal(opening.code, ownWords(opening.message));
  return readEvents(opening);
}
