// The console's side of a conversation: whose it is, and the way to its object.
import { getAgentByName } from "agents";
import { performAs } from "../../engine/pipeline/operation.ts";
import type { Services } from "../../engine/services.ts";
import { Refusal } from "../../kernel/refusal.ts";
import { ownWords } from "../../kernel/sentence.ts";
import type { ConversationAgent, Conversations, Opening } from "./agent.ts";
import type { Asker, Copilot, CopilotEvent } from "./conversation.ts";
import { newConversationId, noSuchConversation, requireOwn } from "./conversation-ids.ts";
import type { Ticket } from "./delegate.ts";
import { readEvents } from "./event-stream.ts";
import { modeOf } from "./model.ts";

export function copilotOf(services: Services, conversations: Conversations): Copilot {
  const reach = ({ caller }: Asker, id: string): Promise<DurableObjectStub<ConversationAgent>> => {
    requireOwn(caller, id);
    return getAgentByName(conversations, `${caller.groupId} ${id}`);
  };
  return {
    mode: modeOf(services.settings),

    async start(asker, topic) {
      const id = newConversationId(asker.caller);
      await performAs(services, asker.caller, "copilot.start", topic, async () => ({ result: null }));
      await (await reach(asker, id)).begin(topic, requireOwn(asker.caller, id));
      return id;
    },

    async read(asker, id) {
      const stored = await (await reach(asker, id)).read();
      if (stored === null) throw noSuchConversation();
      return { ...JSON.parse(stored), deletedAt: requireOwn(asker.caller, id) };
    },

    send: async (asker, id, text) => eventsOf(await (await reach(asker, id)).send(ticketOf(asker), text)),

    decide: async (asker, id, decision) =>
      eventsOf(await (await reach(asker, id)).decide(ticketOf(asker), decision)),
  };
}

function ticketOf({ caller: { groupId, role }, signedIn }: Asker): Ticket {
  return { groupId, role, secretHash: signedIn.signIn.secretHash };
}

function eventsOf(opening: Opening): AsyncIterable<CopilotEvent> {
  if ("code" in opening) throw new Refusal(opening.code, ownWords(opening.message));
  return readEvents(opening);
}
