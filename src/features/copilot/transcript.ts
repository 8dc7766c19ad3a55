import type { Block, Message } from "../../connectors/anthropic.ts";
import type { Figure } from "./amounts.ts";
import type { ToolUse, Topic, TranscriptEntry } from "./conversation.ts";

interface Lists {
  /** What the person sees. */
  entries: TranscriptEntry;
  /** What the model sees. */
  messages: Message;
  /** The amounts that tools have returned. */
  figures: readonly Figure[];
}

/** One conversation's storage. Every method is synchronous, so what is written together is stored together. */
export class Transcript {
  readonly #storage: SyncKvStorage;

  constructor(storage: SyncKvStorage) {
    this.#storage = storage;
  }

  get topic(): Topic | undefined {
    return this.#storage.get("topic");
  }

  begin(topic: Topic): void {
    this.#storage.put("topic", topic);
  }

  empty(): void {
    for (const prefix of ["topic", "steps", "entries", "messages", "figures"])
      for (const [key] of [...this.#storage.list({ prefix })]) this.#storage.delete(key);
  }

  add<Name extends keyof Lists>(name: Name, item: Lists[Name]): void {
    const count = this.#storage.get<number>(name) ?? 0;
    this.#storage.put(`${name}/${String(count).padStart(6, "0")}`, item);
    this.#storage.put(name, count + 1);
  }

  list<Name extends keyof Lists>(name: Name): Lists[Name][] {
    return [...this.#storage.list<Lists[Name]>({ prefix: `${name}/` })].map(([, item]) => item);
  }

  /** The model's turns since the last question. They go on counting after a card. */
  get steps(): number {
    return this.#storage.get("steps") ?? 0;
  }

  set steps(steps: number) {
    this.#storage.put("steps", steps);
  }

  /** With neighbours of one role joined, as the results of one turn's calls must be. */
  messagesForModel(): Message[] {
    const joined: Message[] = [];
    for (const { role, content } of this.list("messages")) {
      const last = joined.at(-1);
      if (last?.role === role) last.content.push(...content);
      else joined.push({ role, content: [...content] });
    }
    return joined;
  }

  /** The calls of the model's last turn that have no result yet, in order. */
  unansweredCalls(): ToolUse[] {
    const messages = this.list("messages");
    const lastTurn = messages.findLastIndex(({ role }) => role === "assistant");
    const blocks = messages.slice(Math.max(0, lastTurn)).flatMap(({ content }) => content);
    const answered = new Set(
      blocks.flatMap((block) => (block.type === "tool_result" ? block.tool_use_id : [])),
    );
    return callsIn(blocks).filter(({ callId }) => !answered.has(callId));
  }
}

export function callsIn(blocks: readonly Block[]): ToolUse[] {
  return blocks.flatMap((block) =>
    block.type === "tool_use"
      ? { callId: block.id, tool: block.name, arguments: block.input as ToolUse["arguments"] }
      : [],
  );
}
