// Stands in for a model where there is no key. It calls the real tools, and every figure comes from their results.
import type { Block, Message } from "../../../connectors/anthropic.ts";
import type { Model } from "../model.ts";
import { callsIn } from "../transcript.ts";
import { type Done, nextMove } from "./moves.ts";

export const scriptedModel: Model = {
  isScripted: true,

  async respond({ topic, tools, messages, hotels }, onText) {
    const { say, call } = nextMove({
      topic,
      hotels: await hotels(),
      tools: tools.map(({ name }) => name),
      ...sinceQuestion(messages),
    });
    const content: Block[] = [];
    if (say !== undefined) {
      for (const piece of say.split(/(?<=\. )/)) onText(piece);
      content.push({ type: "text", text: say });
    }
    if (call !== undefined) {
      const id = `scripted-${messages.length}`;
      content.push({ type: "tool_use", id, name: call.tool, input: call.arguments });
    }
    return { content };
  },
};

function sinceQuestion(messages: readonly Message[]): { question: string; done: Done[] } {
  const asked = messages.findLastIndex(
    ({ role, content }) => role === "user" && content.at(-1)?.type === "text",
  );
  const question = messages[asked]?.content.at(-1);
  const blocks = messages.slice(asked + 1).flatMap(({ content }) => content);
  const results = blocks.filter((block) => block.type === "tool_result");
  const done = callsIn(blocks).map((call) => {
    const { content, is_error } = results.find(({ tool_use_id }) => tool_use_id === call.callId) ?? {};
    const text = String(content);
    return {
      ...call,
      ...(is_error ? { result: null, refusal: text } : { result: JSON.parse(text), refusal: null }),
    };
  });
  return { question: question?.type === "text" ? question.text : "", done };
}
