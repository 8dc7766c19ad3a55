import { Agent } from "agents";
import { maskCards } from "../../engine/guard/cards.ts";
import { toRefusal } from "../../engine/pipeline/recorded.ts";
import type { Services } from "../../engine/services.ts";
import { conflict, invalid, type RefusalCode, rateLimited } from "../../kernel/refusal.ts";
import type { Ticket } from "../access/index.ts";
import {
  type CardDecision,
  type Conversation,
  MAX_QUESTION_CHARACTERS,
  openCards,
  type Topic,
} from "./conversation.ts";
import { noSuchConversation } from "./conversation-ids.ts";
import { Delegate } from "./delegate.ts";
import { streamEvents } from "./event-stream.ts";
import { liveModel, modeOf } from "./model.ts";
import { scriptedModel } from "./script/model.ts";
import { Transcript } from "./transcript.ts";
import { Turn } from "./turn.ts";

export type Conversations = DurableObjectNamespace<ConversationAgent>;

/** A turn's events, or why it did not begin. A thrown refusal would lose its code on the way. */
export type Opening = ReadableStream<Uint8Array> | { readonly code: RefusalCode; readonly message: string };

type Work = (turn: Turn) => Promise<void>;

/** One for each conversation. No route leads here: only the console reaches it, by RPC. */
export abstract class ConversationAgent<Env extends Cloudflare.Env = Cloudflare.Env> extends Agent<Env> {
  readonly #transcript = new Transcript(this.ctx.storage.kv);
  #isBusy = false;

  protected abstract get services(): Services;
  /** Takes one from a named allowance. Gives 0, or the seconds until there is more. */
  protected abstract takeDaily(name: string, cap: number): Promise<number>;

  async begin(topic: Topic, deletedAt: string): Promise<void> {
    await this.schedule(new Date(deletedAt), "destroy");
    this.#transcript.begin(topic);
  }

  /** A turn that is under way would write again, so the outbox must come back after it. */
  empty(): void {
    if (this.#isBusy) throw new Error("The copilot is still answering.");
    this.#transcript.empty();
  }

  /** A `Conversation` without its `deletedAt`, as JSON text. */
  read(): string | null {
    const { topic } = this.#transcript;
    if (topic === undefined) return null;
    const entries = this.#transcript.list("entries");
    const conversation: Omit<Conversation, "deletedAt"> = {
      topic,
      entries,
      messagesLeft: this.#messagesLeft(),
      isBusy: this.#isBusy,
    };
    return JSON.stringify(conversation);
  }

  send(ticket: Ticket, text: string): Promise<Opening> {
    return this.#open(ticket, async (delegate) => {
      const question = text.trim();
      await delegate.record("copilot.message", question, () => this.#admit(ticket, question));
      return (turn) => turn.ask(maskCards(question));
    });
  }

  decide(ticket: Ticket, decision: CardDecision): Promise<Opening> {
    return this.#open(ticket, async () => {
      const card = openCards(this.#transcript.list("entries")).find(
        ({ callId }) => callId === decision.callId,
      );
      if (card === undefined) throw conflict`That card has already been decided.`;
      return (turn) => turn.decide(card, decision);
    });
  }

  /** One turn at a time, so that two clicks cannot decide one card twice. */
  async #open(ticket: Ticket, prepare: (delegate: Delegate) => Promise<Work>): Promise<Opening> {
    if (this.#isBusy) return refused(conflict`The copilot is still answering. Wait for it, then try again.`);
    this.#isBusy = true;
    try {
      const { services } = this;
      const transcript = this.#transcript;
      const { topic } = transcript;
      if (topic === undefined) throw noSuchConversation();
      const delegate = new Delegate(services, ticket, this.name);
      const work = await prepare(delegate);
      const model = modeOf(services.settings) === "live" ? liveModel(services.settings) : scriptedModel;
      return streamEvents((emit) =>
        work(new Turn({ topic, transcript, model, delegate, emit })).finally(() => {
          this.#isBusy = false;
        }),
      );
    } catch (error) {
      this.#isBusy = false;
      return refused(error);
    }
  }

  async #admit({ groupId }: Ticket, question: string): Promise<void> {
    const { COPILOT_MESSAGES_PER_SESSION, COPILOT_MESSAGES_PER_DAY } = this.services.settings;
    if (question === "" || question.length > MAX_QUESTION_CHARACTERS) {
      throw invalid`Write a question of 1 to ${MAX_QUESTION_CHARACTERS} characters.`;
    }
    if (this.#messagesLeft() === 0) {
      throw rateLimited`This conversation has had its ${COPILOT_MESSAGES_PER_SESSION} messages. Start a new one.`;
    }
    if ((await this.takeDaily(`${groupId} copilot`, COPILOT_MESSAGES_PER_DAY)) > 0) {
      throw rateLimited`The group has used today's ${COPILOT_MESSAGES_PER_DAY} copilot messages. Every check and fix still works without it.`;
    }
  }

  #messagesLeft(): number {
    const asked = this.#transcript.list("entries").filter(({ kind }) => kind === "question");
    return Math.max(0, this.services.settings.COPILOT_MESSAGES_PER_SESSION - asked.length);
  }
}

function refused(error: unknown): Opening {
  const { code, message } = toRefusal(error);
  return { code, message };
}
