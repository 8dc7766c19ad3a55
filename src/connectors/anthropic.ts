// The default client would bring every other part of the API into the bundle.
import { BaseAnthropic } from "@anthropic-ai/sdk/client";
import { APIConnectionTimeoutError, APIError } from "@anthropic-ai/sdk/core/error";
import {
  type ContentBlock,
  type ContentBlockParam,
  type MessageStreamParams,
  Messages,
  type Message as Reply,
  type Tool,
} from "@anthropic-ai/sdk/resources/messages/messages";
import type { Settings } from "../kernel/settings.ts";
import { withDeadline } from "./deadline.ts";

export type Block = ContentBlockParam;

export interface Message {
  readonly role: "user" | "assistant";
  readonly content: Block[];
}

export interface ModelTurn {
  readonly content: Block[];
  /** Why the turn is not whole, for the person. Its text is shown and its calls are never made. */
  readonly trouble?: string;
}

export interface Prompt {
  /** What all conversations share, and what is this one's own. */
  readonly instructions: string;
  readonly setting: string;
  readonly tools: readonly {
    readonly name: string;
    readonly description: string;
    readonly inputSchema: object;
  }[];
  readonly messages: Message[];
}

/** Thinking counts towards it. */
const MAX_OUTPUT_TOKENS = 8192;
const MAX_RETRIES = 2;
const CACHED = { type: "ephemeral" } as const;

const CUT_OFF = "The answer was cut off. Ask again, or ask for less at once.";

/** It gives its troubles in the turn, and does not throw them. */
export async function askModel(
  settings: Settings,
  prompt: Prompt,
  onText: (piece: string) => void,
): Promise<ModelTurn> {
  const client = new BaseAnthropic({
    apiKey: settings.ANTHROPIC_API_KEY,
    baseURL: settings.COPILOT_BASE_URL,
    maxRetries: MAX_RETRIES,
    // A redirect would take the key to another host, and the SDK's log could hold the hotel's data.
    fetchOptions: { redirect: "manual" },
    logLevel: "off",
  });

  // The SDK's own timeout is for each try, and ends when the first byte comes.
  return withDeadline(settings.COPILOT_TIMEOUT_MS, async (signal) => {
    try {
      const stream = new Messages(client).stream(paramsOf(prompt, settings), { signal });
      return turnOf(await stream.on("text", (piece) => onText(piece)).finalMessage());
    } catch (error) {
      const { status, type, requestID } = error instanceof APIError ? error : ({} as Partial<APIError>);
      console.warn({ event: "model_failed", status, type, request: requestID, timed_out: signal.aborted });
      return { content: [], trouble: explain(error, signal) };
    }
  });
}

function paramsOf(
  { instructions, setting, tools, messages }: Prompt,
  settings: Settings,
): MessageStreamParams {
  const { COPILOT_MODEL: model, ANTHROPIC_WORKSPACE_ID: workspace_id } = settings;
  return {
    model,
    ...(workspace_id && { workspace_id }),
    max_tokens: MAX_OUTPUT_TOKENS,
    tools: tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      input_schema: inputSchema as Tool.InputSchema,
    })),
    // One mark ends what all conversations share. The other follows the end of this one.
    system: [
      { type: "text", text: instructions, cache_control: CACHED },
      { type: "text", text: setting },
    ],
    cache_control: CACHED,
    messages,
  };
}

function turnOf({ content, stop_reason }: Reply): ModelTurn {
  const text = content.filter(({ type }) => type === "text").flatMap(toBlock);
  switch (stop_reason) {
    case "end_turn":
    case "tool_use":
      return { content: content.flatMap(toBlock) };
    case "refusal":
      return { content: [], trouble: "The model declined to answer. Start a new conversation to go on." };
    case "model_context_window_exceeded":
      return { content: text, trouble: "This conversation is too long for the model. Start a new one." };
    case "max_tokens":
      return { content: text, trouble: CUT_OFF };
    default:
      return { content: [], trouble: CUT_OFF };
  }
}

/** Thinking must go back as it came. The API refuses an empty text. */
function toBlock(block: ContentBlock): Block[] {
  if (block.type === "text") return block.text.trim() === "" ? [] : [{ type: "text", text: block.text }];
  if (block.type === "tool_use") {
    return [{ type: "tool_use", id: block.id, name: block.name, input: block.input }];
  }
  return block.type === "thinking" || block.type === "redacted_thinking" ? [block] : [];
}

function explain(error: unknown, deadline: AbortSignal): string {
  if (deadline.aborted || error instanceof APIConnectionTimeoutError) {
    return "The model took too long to answer. Ask again.";
  }
  if (!(error instanceof APIError)) return CUT_OFF;
  const { status, type } = error;
  if (status === 429 || status === 529 || type === "overloaded_error") {
    return "The model is overloaded. Ask again in a minute.";
  }
  if (status === undefined || status >= 500) return "The model cannot be reached. Ask again in a minute.";
  if (/workspace[-_ ]id|workspace.*not found/i.test(error.message)) {
    return "The model's provider needs the key's workspace. Ask the operator to check ANTHROPIC_WORKSPACE_ID.";
  }
  if (status === 401 || status === 403) {
    return "The model's provider refused the key. Ask the operator to check ANTHROPIC_API_KEY.";
  }
  if (status === 404) return "The provider has no such model. Ask the operator to check COPILOT_MODEL.";
  return `The model's provider refused the request with status ${status}. Start a new conversation, and tell the operator if it happens again.`;
}
