// A question or a tool's result can name a guest in any spelling, so an erasure ends every conversation.
import type { EffectKind } from "../../engine/outbox/effect.ts";
import type { Change, GroupDatabase } from "../../engine/store/database.ts";
import { objectNameOf } from "./conversation-ids.ts";
import { ConversationList } from "./store.ts";

const CONVERSATIONS_PER_STEP = 50;

export const emptyConversations: EffectKind<object> = {
  name: "copilot.erase",
  describe: () => "Deleting the copilot's conversations after an erasure",
  async deliver(_, { services, database, now }) {
    const list = new ConversationList(database);
    const ids = await list.erased(now, CONVERSATIONS_PER_STEP);
    await Promise.all(
      ids.map((id) => services.conversations.getByName(objectNameOf(database.groupId, id)).empty()),
    );
    return {
      facts: { detail: "deleted", count: ids.length },
      changes: [list.remove(ids), list.queue(emptyConversations, now)],
    };
  },
};

export function endConversations(database: GroupDatabase, now: string): Change[] {
  const list = new ConversationList(database);
  return [list.eraseAll(), list.queue(emptyConversations, now)];
}
