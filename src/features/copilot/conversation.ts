// What the console knows of the copilot. Adapters do not import each other, so `app.ts` hands it over.

import type { Caller } from "../../kernel/caller.ts";
import type { CheckName } from "../finance/rules/findings.ts";

/** `demo` is a script in place of a model. */
export type CopilotMode = "demo" | "live";

export const MAX_QUESTION_CHARACTERS = 2000;
export const CONVERSATION_HOURS = 24;

/** What was on the screen when the person asked. */
export interface Topic {
  readonly property: string;
  readonly date: string;
  readonly check: CheckName | null;
}

export interface ToolUse {
  readonly callId: string;
  /** The model's own text, like the arguments: it may name no tool at all. */
  readonly tool: string;
  readonly arguments: Readonly<Record<string, unknown>>;
}

/** A stretch of an answer. An unverified one is an amount that no tool returned. */
export interface AnswerPart {
  readonly text: string;
  readonly unverified: boolean;
}

/** A call that waits for the person. */
export interface ApprovalCard extends ToolUse {
  readonly kind: "card";
  /** For a proposal, the result of `previewFix`. Any other call has only its tool and arguments to show. */
  readonly preview: unknown;
}

export interface CardOutcome {
  readonly kind: "decision";
  readonly callId: string;
  /** `filed` waits for a second person. `failed` was refused on the click. `skipped` was left for a new question. */
  readonly outcome: "approved" | "rejected" | "filed" | "failed" | "skipped";
  readonly text: string;
  readonly requestId: string | null;
}

/** One line of a transcript. Lines are only ever added, and all their text is plain. */
export type TranscriptEntry =
  | { readonly kind: "question"; readonly text: string }
  | { readonly kind: "answer"; readonly parts: readonly AnswerPart[]; readonly scripted: boolean }
  /** A call that has been made: `result` as the model got it, or else the `refusal`. */
  | (ToolUse & { readonly kind: "call"; readonly result: unknown; readonly refusal: string | null })
  | ApprovalCard
  | CardOutcome
  /** The server's own words on why an answer stopped short. */
  | { readonly kind: "notice"; readonly text: string };

/** A `delta` is the next piece of an answer, not yet checked and never stored. The next entry replaces the pieces. */
export type CopilotEvent = TranscriptEntry | { readonly kind: "delta"; readonly text: string };

export interface Conversation {
  readonly topic: Topic;
  readonly entries: readonly TranscriptEntry[];
  readonly messagesLeft: number;
  /** True while an answer is being written, such as after a reload. */
  readonly isBusy: boolean;
  readonly deletedAt: string;
}

/** Who is at the console. Their sign-in is read again for every call that the copilot makes. */
export interface Asker {
  readonly caller: Caller;
  readonly signedIn: { readonly signIn: { readonly secretHash: string } };
}

export interface CardDecision {
  readonly callId: string;
  readonly approve: boolean;
  readonly note?: string | undefined;
}

/**
 * A refusal is thrown before any event. Another person's conversation is `not_found`. A turn runs to its end
 * whether or not its events are read.
 */
export interface Copilot {
  readonly mode: CopilotMode;
  /** Gives the new conversation's id. */
  start(asker: Asker, topic: Topic): Promise<string>;
  read(asker: Asker, id: string): Promise<Conversation>;
  /** Its first events are the skipping of any open card, and the question. */
  send(asker: Asker, id: string, text: string): Promise<AsyncIterable<CopilotEvent>>;
  /** A card that has been decided is a `conflict`. */
  decide(asker: Asker, id: string, decision: CardDecision): Promise<AsyncIterable<CopilotEvent>>;
}

/** What "Ask copilot" asks. */
export function openingQuestion({ check }: Topic): string {
  if (check === null) return "What needs my attention?";
  return `Why does the ${check.replaceAll("_", " ")} check fail, and what should be done?`;
}

export function openCards(entries: readonly TranscriptEntry[]): ApprovalCard[] {
  const decided = new Set(entries.flatMap((entry) => (entry.kind === "decision" ? entry.callId : [])));
  return entries.flatMap((entry) => (entry.kind === "card" && !decided.has(entry.callId) ? entry : []));
}
