import type { CallToolResult } from "@modelcontextprotocol/server";
import manifest from "../../package.json" with { type: "json" };
import type { ListedTool } from "../engine/pipeline/catalogue.ts";
import type { Reply } from "../engine/pipeline/reply.ts";
import type { Prompt } from "../engine/tools/prompt.ts";

export const SERVER_INFO = { name: manifest.name, title: "Hotel tools", version: manifest.version };

export type Answer = Exclude<Reply, { kind: "stale" }>;

/** What the protocol needs from the rest of the server for one request. */
export interface Toolbox {
  instructions(): Promise<string>;
  list(): Promise<readonly ListedTool[]>;
  prompts(): readonly Prompt[];
  /** Each is read by calling its name, which is its address. */
  resources(): readonly Pick<ListedTool, "name" | "title" | "description">[];
  has(name: string): boolean;
  call(name: string, args: unknown): Promise<Answer>;
}

export function receiptMeta({ receipt }: Answer): Pick<CallToolResult, "_meta"> {
  return receipt ? { _meta: { "hotel-tools/receipt": receipt } } : {};
}

export function toolResultOf(answer: Answer): CallToolResult {
  if (answer.kind === "refusal") {
    return { isError: true, content: [{ type: "text", text: answer.text }], ...receiptMeta(answer) };
  }
  return {
    content: [{ type: "text", text: JSON.stringify(answer.result) }],
    structuredContent: answer.result as Record<string, unknown>,
    ...receiptMeta(answer),
  };
}
