import type { ContentBlockParam } from "@anthropic-ai/sdk/resources/messages";
import type { ListedTool } from "../../engine/pipeline/catalogue.ts";
import type { Settings } from "../../kernel/settings.ts";
import type { CopilotMode, Topic } from "./conversation.ts";

export type Block = ContentBlockParam;

export interface Message {
  readonly role: "user" | "assistant";
  readonly content: Block[];
}

export interface ModelRequest {
  readonly topic: Topic;
  readonly tools: readonly ListedTool[];
  readonly messages: Message[];
}

export interface ModelTurn {
  readonly content: Block[];
  /** Why the turn is not whole, for the person. Its text is shown and its calls are never made. */
  readonly trouble?: string;
}

/** A real model or the script. It gives its troubles in the turn, and does not throw them. */
export interface Model {
  readonly isScripted: boolean;
  respond(request: ModelRequest, onText: (piece: string) => void): Promise<ModelTurn>;
}

export function modeOf({ COPILOT_MODE, ANTHROPIC_API_KEY }: Settings): CopilotMode {
  return COPILOT_MODE ?? (ANTHROPIC_API_KEY === undefined ? "demo" : "live");
}
