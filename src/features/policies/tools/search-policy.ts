import { freeText } from "../../../engine/tools/arguments.ts";
import { defineRead } from "../../../engine/tools/define.ts";
import { limitArgument, pageArguments, pageFields, pageValues } from "../../../engine/tools/paging.ts";
import {
  everyone,
  flag,
  integer,
  list,
  nullable,
  record,
  sentence,
  text,
} from "../../../engine/tools/shapes.ts";
import { pageOfList } from "../../../kernel/paging.ts";
import { invalid } from "../../../kernel/refusal.ts";
import { say } from "../../../kernel/sentence.ts";
import { findHotel, propertyArgument } from "../../hotels/index.ts";
import type { DocumentOutline, Passage, PolicyAnswer } from "../search/group-index.ts";
import { countSearch, indexFor, readerAt } from "./library.ts";

const ANSWER = say`Answer only from these passages, and name the source file.`;
const DO_NOT_GUESS = say`The hotel's documents do not clearly answer this. Do not guess: ask again in the documents' language or read a likely heading of the outline. Failing that, say so, and offer to ask the front desk.`;
const SECTION = say`This is the section as written. Answer only from it, and name the source file. If it does not answer, do not guess.`;

/** Keeps a result small when a hotel has many long documents. */
const MAX_OUTLINE = { documents: 30, headings: 150 };

const passageView = record({
  text: everyone(text, "As written in the document."),
  heading: everyone(nullable(text)),
  source_file: everyone(text),
  version: everyone(nullable(text)),
  last_updated: everyone(nullable(text)),
  language: everyone(nullable(text), "An ISO 639-1 code."),
});

const outlineView = record({
  source_file: everyone(text),
  language: everyone(nullable(text)),
  headings: everyone(list(text)),
  more_headings: everyone(integer, "How many were left out."),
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
    question: freeText("The question, in plain words and any language. Give this or heading.").optional(),
    heading: freeText("A heading from the outline, to read that section instead.").optional(),
    property: propertyArgument,
    limit: limitArgument.optional().describe("How many passages."),
    cursor: pageArguments.cursor,
  },
  output: {
    passages: everyone(list(passageView)),
    confident: everyone(flag),
    outline: everyone(
      nullable(list(outlineView)),
      "The documents' languages and headings, when not confident.",
    ),
    more_documents: everyone(integer, "How many the outline left out."),
    advice: everyone(sentence),
    ...pageFields,
  },
  example: { question: "Can I bring my dog?", property: "beach-resort" },

  async run({ question, heading, property, limit, cursor }, context) {
    if (question === undefined && heading === undefined)
      throw invalid`Give a question, or a heading to read.`;
    const hotel = await findHotel(property, context);
    const index = await indexFor(hotel, context);
    const reader = readerAt(hotel, context);
    const answer =
      heading === undefined
        ? index.search({ question: question ?? "", ...reader })
        : read(index.section(heading, reader));
    const { passages, confident } = answer;
    const page = pageOfList(passages, { limit: limit ?? context.settings.POLICY_TOP_K, cursor });
    const quoted = page.items.map((passage) => ({
      text: passage.text,
      heading: passage.heading,
      source_file: passage.sourceFile,
      version: passage.version,
      last_updated: passage.lastUpdated,
      language: passage.language,
    }));
    const outline = confident ? [] : index.outline(reader);
    const advice = heading === undefined ? ANSWER : SECTION;
    return {
      output: {
        passages: quoted,
        confident,
        outline: confident ? null : shortened(outline),
        more_documents: Math.max(0, outline.length - MAX_OUTLINE.documents),
        advice: confident ? advice : DO_NOT_GUESS,
        ...pageValues(page),
      },
      changes: heading === undefined && cursor === undefined ? countSearch(hotel, answer, context) : [],
    };
  },
});

/** A hidden section and one that does not exist look the same. */
function read(passages: readonly Passage[]): PolicyAnswer {
  return { passages, confident: passages.length > 0, topics: [] };
}

/** Short documents keep all their headings, and the long ones share the rest. */
function shortened(outline: readonly DocumentOutline[]): Parameters<typeof outlineView.view>[0][] {
  const documents = outline.slice(0, MAX_OUTLINE.documents);
  const total = (each: number): number =>
    documents.reduce((sum, { headings }) => sum + Math.min(headings.length, each), 0);
  let each = MAX_OUTLINE.headings;
  while (total(each) > MAX_OUTLINE.headings) each--;
  return documents.map(({ sourceFile, language, headings }) => ({
    source_file: sourceFile,
    language,
    headings: headings.slice(0, each),
    more_headings: Math.max(0, headings.length - each),
  }));
}
