import { z } from "zod";
import { removeInstructions } from "../../../engine/guard/instructions.ts";
import { defineOperation } from "../../../engine/pipeline/operation.ts";
import type { Work } from "../../../engine/pipeline/recorded.ts";
import { MAX_TEXT_CHARACTERS } from "../../../kernel/limits.ts";
import type { Passage } from "../search/group-index.ts";
import { indexFor, readerAt } from "../tools/library.ts";
import { EDITORS, libraryOf, ownHotel } from "./access.ts";

export interface Trial {
  readonly confident: boolean;
  readonly passages: readonly Pick<Passage, "heading" | "text" | "sourceFile">[];
}

/** What a guest's assistant would be given. It is not counted among the searches. */
export const tryQuestion = defineOperation({
  name: "policy.try",
  ...EDITORS,
  input: { question: z.string().trim().min(1).max(MAX_TEXT_CHARACTERS), property: z.string() },
  async run({ question, property }, context): Promise<Work<Trial>> {
    const hotel = await ownHotel(property, context);
    const library = libraryOf(context);
    const answer = (await indexFor(hotel, library)).search({ question, ...readerAt(hotel, library) });
    const passages = answer.passages
      .slice(0, context.services.settings.POLICY_TOP_K)
      .map(({ heading, text, sourceFile }) => ({
        heading: heading && removeInstructions(heading).text,
        text: removeInstructions(text).text,
        sourceFile,
      }));
    return { result: { confident: answer.confident, passages } };
  },
});
