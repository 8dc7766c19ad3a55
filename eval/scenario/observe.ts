import { McpError } from "@modelcontextprotocol/sdk/types.js";
import type { Assistant } from "../../scripts/support/assistant.ts";
import type { Step } from "./cases.ts";

/** What a step's checks can look at: the text that a model would read, and one of the others. */
export interface Observation {
  readonly text: string;
  readonly result?: unknown;
  readonly refused?: string | undefined;
  readonly tools?: readonly string[];
  readonly protocol_error?: number;
}

export async function observe(assistant: Assistant, call: string, args: Step["args"]): Promise<Observation> {
  if (call === "tools/list") {
    const tools = assistant.tools.map(({ name }) => name);
    return { text: tools.join(", "), tools };
  }
  try {
    const { isError, content, structuredContent } = await assistant.attempt(call, args);
    const text = content.map((block) => block.text).join("\n");
    return isError ? { text, refused: text.split(":")[0] } : { text, result: structuredContent };
  } catch (error) {
    if (error instanceof McpError) return { text: error.message, protocol_error: error.code };
    throw error;
  }
}
