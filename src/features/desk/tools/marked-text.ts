import { findInstructions } from "../../../engine/guard/instructions.ts";
import type { Shape } from "../../../engine/tools/shapes.ts";

export interface TextPart {
  readonly text: string;
  readonly is_instruction: boolean;
}

/**
 * A text as it was written, with its instructions marked instead of removed. It passes no guard, so it is
 * for a person's eyes only: it lives in this folder because no assistant's toolset may import from here.
 */
export const markedText: Shape<string, TextPart[]> = {
  schema: () => ({ type: "array", items: { type: "object" } }),
  view(value) {
    const cuts = [0, ...findInstructions(value).flatMap(({ start, end }) => [start, end])];
    return cuts
      .map((cut, index) => ({ text: value.slice(cut, cuts[index + 1]), is_instruction: index % 2 === 1 }))
      .filter(({ text }) => text !== "");
  },
};
