// The console's side of a conversation: whose it is, and the way to its object.

import { getAgentByName } from "agents";
import { z } from "zod";
import type { Form } from "../../engine/pages/forms.ts";
import type { ConsoleSession } from "../../engine/pages/session.ts";
import { defineOperation, type Operation, perform } from "../../engine/pipeline/operation.ts";
import type { Caller } from "../../kernel/caller.ts";
import { dateField, slugField } from "../../kernel/fields.ts";
import { Refusal } from "../../kernel/refusal.ts";
import { holdersOf } from "../../kernel/roles.ts";
import { ownWords } from "../../kernel/sentence.ts";
import { signInHashOf, type Ticket } from "../access/index.ts";
import { CHECK_NAMES } from "../finance/index.ts";
import type { ConversationAgent, Conversations, Opening } from "./agent.ts";
import type { CardDecision, Conversation, CopilotEvent, Topic } from "./conversation.ts";
import { newConversationId, noSuchConversation, objectNameOf, requireOwn } from "./conversation-ids.ts";
import { readEvents } from "./event-stream.ts";
import { ConversationList } from "./store.ts";

declare module "../../engine/services.ts" {
  interface Services {
    readonly conversations: Conversations;
  }
}

function startFor(owner: Caller): Operation<{ id: string; topic: Topic }> {
  return defineOperation({
    name: "copilot.start",
    who: holdersOf("finance:read"),
    input: { property: slugField, date: dateField, check: z.enum(CHECK_NAMES).nullable().default(null) },
    async run(topic, { database }) {
      const id = newConversationId(owner);
      return {
        result: { id, topic },
        changes: [new ConversationList(database).add(id, requireOwn(owner, id))],
      };
    },
  });
}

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
    const { id, topic } = await perform(this.#session, startFor(caller), { property, date, check });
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

  async #reach(id: string): Promise<DurableObjectStub<ConversationAgent>> {
    const { services, caller } = this.#session;
    requireOwn(caller, id);
    if (await new ConversationList(services.database(caller.groupId)).isErased(id))
      throw noSuchConversation();
    return getAgentByName(services.conversations, objectNameOf(caller.groupId, id));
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
