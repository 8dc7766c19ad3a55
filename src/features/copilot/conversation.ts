import type { CheckName } from "../finance/index.ts";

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

export interface KnownHotel {
  readonly property: string;
  readonly name: string;
  readonly city: string | null;
  /** Its business date now. */
  readonly today: string;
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

export interface CardDecision {
  readonly callId: string;
  readonly approve: boolean;
  readonly note?: string | undefined;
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
