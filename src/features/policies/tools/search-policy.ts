import { freeText } from "../../../engine/tools/arguments.ts";
import { defineRead } from "../../../engine/tools/define.ts";
import { limitArgument, pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import { everyone, flag, list, nullable, record, sentence, text } from "../../../engine/tools/shapes.ts";
import { pageOfList } from "../../../kernel/paging.ts";
import { say } from "../../../kernel/sentence.ts";
import { findHotel, propertyArgument } from "../../hotels/index.ts";
import { countSearch, indexFor, readerAt } from "./library.ts";

const ANSWER = say`Answer only from these passages, and name the source file.`;
const DO_NOT_GUESS = say`The hotel's documents do not clearly answer this. Do not guess: say so, and offer to ask the front desk.`;

const passageView = record({
  text: everyone(text, "As written in the document."),
  heading: everyone(nullable(text)),
  source_file: everyone(text),
  version: everyone(nullable(text)),
  last_updated: everyone(nullable(text)),
});

export const searchPolicy = defineRead({
  name: "search_policy",
  title: "Search the hotel's policies",
  description:
    "Finds the passages of a hotel's own documents that answer a question, best first: pets, parking, cancellation, check-in and the like. When confident is false, do not guess.",
  toolset: "core",
  permission: "policy:read",
  isPublic: true,
  refusals: ["not_found"],
  input: {
    question: freeText("The question, in plain words."),
    property: propertyArgument,
    limit: limitArgument.optional().describe("How many passages."),
    cursor: pageArguments.cursor,
  },
  output: {
    passages: everyone(list(passageView)),
    confident: everyone(flag),
    advice: everyone(sentence),
    ...pageFields,
  },
  example: { question: "Can I bring my dog?", property: "beach-resort" },

  async run({ question, property, limit, cursor }, context) {
    const hotel = await findHotel(property, context);
    const answer = (await indexFor(hotel, context)).search({
      question,
      ...readerAt(hotel, context),
    });
    const { passages, confident } = answer;
    const page = pageOfList(passages, { limit: limit ?? context.settings.POLICY_TOP_K, cursor });
    const quoted = page.items.map((passage) => ({
      text: passage.text,
      heading: passage.heading,
      source_file: passage.sourceFile,
      version: passage.version,
      last_updated: passage.lastUpdated,
    }));
    return {
      output: { passages: quoted, confident, advice: confident ? ANSWER : DO_NOT_GUESS, ...pageValues(page) },
      changes: countSearch(hotel, answer, context),
    };
  },
});
