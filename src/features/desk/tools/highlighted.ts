import type { MarkedText } from "../../../engine/guard/marks.ts";
import type { Shape } from "../../../engine/tools/shapes.ts";

export interface TextPart {
  readonly text: string;
  readonly is_instruction: boolean;
}

/**
 * A text as it was written, with its instructions marked instead of removed. It passes no guard, so it is
 * for a person's eyes only, and no assistant's tool may use it.
 */
export const highlighted: Shape<MarkedText, TextPart[]> = {
  schema: () => ({ type: "array", items: { type: "object" } }),
  view({ text: value, spans }) {
    const cuts = [0, ...spans.flatMap(({ start, end }) => [start, end])];
    return cuts
      .map((cut, index) => ({ text: value.slice(cut, cuts[index + 1]), is_instruction: index % 2 === 1 }))
      .filter(({ text }) => text !== "");
  },
};
