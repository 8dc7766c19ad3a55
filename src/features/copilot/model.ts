import { askModel, type Message, type ModelTurn } from "../../connectors/anthropic.ts";
import type { ListedTool } from "../../engine/pipeline/catalogue.ts";
import type { Settings } from "../../kernel/settings.ts";
import type { CopilotMode, Topic } from "./conversation.ts";
import { describeTopic, INSTRUCTIONS } from "./prompt.ts";

export interface ModelRequest {
  readonly topic: Topic;
  readonly tools: readonly ListedTool[];
  readonly messages: Message[];
}

/** A real model or the script. It gives its troubles in the turn, and does not throw them. */
export interface Model {
  readonly isScripted: boolean;
  respond(request: ModelRequest, onText: (piece: string) => void): Promise<ModelTurn>;
}

export function modeOf({ COPILOT_MODE, ANTHROPIC_API_KEY }: Settings): CopilotMode {
  return COPILOT_MODE ?? (ANTHROPIC_API_KEY === undefined ? "demo" : "live");
}

export function liveModel(settings: Settings): Model {
  return {
    isScripted: false,
    respond: ({ topic, ...request }, onText) =>
      askModel(settings, { ...request, instructions: INSTRUCTIONS, setting: describeTopic(topic) }, onText),
  };
}
