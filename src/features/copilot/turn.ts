// From a question or a click to the next answer or card.

import { maskCards } from "../../engine/guard/cards.ts";
import { refusalText } from "../../engine/pipeline/call.ts";
import type { ListedTool } from "../../engine/pipeline/catalogue.ts";
import { toRefusal } from "../../engine/pipeline/recorded.ts";
import { Refusal } from "../../kernel/refusal.ts";
import { say } from "../../kernel/sentence.ts";
import { isProposal } from "../finance/index.ts";
import { figuresIn, figuresInRefusal, markUnverified } from "./amounts.ts";
import {
  type ApprovalCard,
  type CardDecision,
  type CardOutcome,
  openCards,
  type ToolUse,
  type Topic,
  type TranscriptEntry,
} from "./conversation.ts";
import type { Answer, Delegate } from "./delegate.ts";
import type { Emit } from "./event-stream.ts";
import type { Model } from "./model.ts";
import { callsIn, type Transcript } from "./transcript.ts";

/** The model's turns for one question, and the calls in one of them. */
const MAX_STEPS = 12;
const MAX_CALLS_A_STEP = 10;

const OUTCOME_OF_STATUS: Readonly<Record<string, CardOutcome["outcome"]>> = {
  approved: "approved",
  posted: "approved",
  pending_approval: "filed",
  rejected: "rejected",
};

interface Setting {
  readonly topic: Topic;
  readonly transcript: Transcript;
  readonly model: Model;
  readonly delegate: Delegate;
  readonly emit: Emit;
}

export class Turn {
  readonly #setting: Setting;

  constructor(setting: Setting) {
    this.#setting = setting;
  }

  ask(question: string): Promise<void> {
    const { transcript } = this.#setting;
    return this.#carryOnAfter(async () => {
      for (const { callId } of openCards(transcript.list("entries"))) {
        this.#show({
          kind: "decision",
          callId,
          outcome: "skipped",
          text: "Not decided in this conversation.",
          requestId: null,
        });
      }
      for (const call of transcript.unansweredCalls()) {
        this.#tellModel(call, "Not run: the person asked something else instead.", true);
      }
      this.#show({ kind: "question", text: question });
      transcript.add("messages", { role: "user", content: [{ type: "text", text: question }] });
      transcript.steps = 0;
    });
  }

  decide(card: ApprovalCard, decision: CardDecision): Promise<void> {
    return this.#carryOnAfter(() =>
      card.preview === null ? this.#decideCall(card, decision) : this.#decideProposal(card, decision),
    );
  }

  async #decideProposal(card: ApprovalCard, decision: CardDecision): Promise<void> {
    const decided = { kind: "decision", callId: card.callId } as const;
    const answer = await this.#setting.delegate.decide(card, decision);
    if ("refusal" in answer) {
      // The fix may have been decided elsewhere, so the click says nothing of where it stands.
      const click = decision.approve ? "approval" : "rejection";
      const { code, advice, message } = answer.refusal;
      const text = `Your ${click} was not recorded. ${message}`;
      this.#show({ ...decided, outcome: "failed", text, requestId: null });
      const refusal = new Refusal(code, say`The ${click} was not recorded. ${advice}`);
      return this.#answer(card, { refusal });
    }
    const { status, next_step, request_id } = answer.result;
    const outcome = OUTCOME_OF_STATUS[status] ?? "failed";
    const text = outcome === "rejected" ? "Nothing changed, and it cannot be proposed again." : next_step;
    this.#show({ ...decided, outcome, text, requestId: request_id });
    return outcome === "rejected" ? this.#tellRejected(card, decision) : this.#answer(card, answer);
  }

  async #decideCall(card: ApprovalCard, decision: CardDecision): Promise<void> {
    const decided = { kind: "decision", callId: card.callId, requestId: null } as const;
    if (decision.approve) {
      this.#show({ ...decided, outcome: "approved", text: "You let the call go ahead." });
      return this.#showCall(card, await this.#setting.delegate.call(card));
    }
    this.#show({ ...decided, outcome: "rejected", text: "The call was not made." });
    this.#tellRejected(card, decision);
  }

  async #carryOnAfter(first: () => Promise<void>): Promise<void> {
    try {
      await first();
      while (await this.#step());
    } catch (error) {
      this.#show({ kind: "notice", text: toRefusal(error).message });
    }
  }

  /** Makes the calls that are due, then asks the model. False once there is nothing to do but wait for the person. */
  async #step(): Promise<boolean> {
    const { topic, transcript, model, delegate, emit } = this.#setting;
    const tools = await delegate.tools();
    for (const [place, call] of transcript.unansweredCalls().entries()) {
      if (place >= MAX_CALLS_A_STEP) this.#tellModel(call, "Not run: too many calls at once.", true);
      else if ((await this.#makeOrHold(call, tools)) === "held") return false;
    }
    if (transcript.steps >= MAX_STEPS) {
      this.#show({
        kind: "notice",
        text: `The copilot stopped after ${MAX_STEPS} steps. Ask again to go on.`,
      });
      return false;
    }
    transcript.steps += 1;
    const request = {
      topic,
      tools,
      messages: transcript.messagesForModel(),
      hotels: () => delegate.hotels(),
    };
    const { content, trouble } = await model.respond(request, (text) => emit({ kind: "delta", text }));
    if (content.length > 0) transcript.add("messages", { role: "assistant", content });
    const said = content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n\n");
    const parts = markUnverified(said, transcript.list("figures").flat());
    if (parts.length > 0) this.#show({ kind: "answer", parts, scripted: model.isScripted });
    if (trouble !== undefined) this.#show({ kind: "notice", text: trouble });
    return callsIn(content).length > 0;
  }

  /** Only a tool that is known to be read-only runs without the person. */
  async #makeOrHold(call: ToolUse, tools: readonly ListedTool[]): Promise<"made" | "held"> {
    const { delegate, transcript } = this.#setting;
    if (tools.some(({ name, annotations }) => name === call.tool && annotations.readOnlyHint)) {
      this.#showCall(call, await delegate.call(call));
      return "made";
    }
    const preview = isProposal(call.tool) ? await delegate.preview(call) : { result: null };
    if ("refusal" in preview) {
      this.#showCall(call, preview);
      return "made";
    }
    this.#show({ kind: "card", ...call, preview: preview.result });
    // The card's reason is the model's own text, so only its amount is a figure.
    transcript.add("figures", figuresIn(preview.result?.amount));
    return "held";
  }

  #showCall(call: ToolUse, answer: Answer<unknown>): void {
    const { callId, tool, arguments: args } = call;
    const outcome =
      "refusal" in answer
        ? { result: null, refusal: refusalText(answer.refusal) }
        : { ...answer, refusal: null };
    this.#show({ kind: "call", callId, tool, arguments: args, ...outcome });
    this.#answer(call, answer);
  }

  #answer(call: ToolUse, answer: Answer<unknown>): void {
    const isRefused = "refusal" in answer;
    const text = isRefused ? refusalText(answer.refusal) : JSON.stringify(answer.result);
    this.#setting.transcript.add(
      "figures",
      isRefused ? figuresInRefusal(text, call.arguments) : figuresIn(answer.result),
    );
    this.#tellModel(call, text, isRefused);
  }

  #tellRejected(card: ApprovalCard, { note }: CardDecision): void {
    const reason = note ? ` Their reason: ${JSON.stringify(maskCards(note))}` : "";
    this.#tellModel(
      card,
      `rejected: The person rejected this, and nothing changed. Do not propose it again.${reason}`,
      true,
    );
  }

  #tellModel({ callId }: ToolUse, content: string, isError: boolean): void {
    const result = { type: "tool_result", tool_use_id: callId, content, is_error: isError } as const;
    this.#setting.transcript.add("messages", { role: "user", content: [result] });
  }

  #show(entry: TranscriptEntry): void {
    this.#setting.transcript.add("entries", entry);
    this.#setting.emit(entry);
  }
}
