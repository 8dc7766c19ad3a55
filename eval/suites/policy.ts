import { join } from "node:path";
import { z } from "zod";
import { readYaml } from "../scenario/cases.ts";
import { Cast } from "../scenario/cast.ts";
import type { Suite, Verdict } from "../suite.ts";

const asked = z.strictObject({
  as: z.enum(["guest", "front_desk"]),
  property: z.string(),
  question: z.string(),
});
const questionFile = z.strictObject({
  answered: z.array(asked.extend({ answer: z.string().min(1) })),
  unanswered: z.array(asked),
});

type Questions = z.output<typeof questionFile>;
type Asked = z.output<typeof asked>;

interface Reply {
  readonly passages: readonly { text: string; heading: string | null; source_file: string }[];
  readonly confident: boolean;
}

interface Measure<Question> {
  readonly name: string;
  readonly gatePercent: number;
  questions(file: Questions): readonly Question[];
  holds(reply: Reply, question: Question): boolean;
}

const PEOPLE = {
  guest: { role: "guest", group: "demo", rate_limit: 600 },
  front_desk: { role: "front_desk", group: "demo", rate_limit: 600 },
} as const;

/** Questions on the demo's policies, asked through a real MCP client. */
export const policySuites: readonly Suite[] = [
  suiteOf({
    name: "Policy passage in the top five",
    gatePercent: 100,
    questions: (file) => file.answered,
    holds: ({ passages }, { answer }) => passages.some(({ text }) => text.includes(answer)),
  }),
  suiteOf({
    name: "Policy passage first",
    gatePercent: 90,
    questions: (file) => file.answered,
    holds: ({ passages }, { answer }) => passages[0]?.text.includes(answer) ?? false,
  }),
  suiteOf({
    name: "Policy search not confident without an answer",
    gatePercent: 100,
    questions: (file) => file.unanswered,
    holds: ({ confident }) => !confident,
  }),
];

function suiteOf<Question extends Asked>(measure: Measure<Question>): Suite {
  return {
    name: measure.name,
    gatePercent: measure.gatePercent,

    async run(split, server) {
      const file = readYaml(
        join(import.meta.dirname, "..", "cases", "policy", `${split}.yaml`),
        questionFile,
      );
      const cast = new Cast(server, PEOPLE);
      const verdicts: Verdict[] = [];
      for (const labelled of measure.questions(file)) {
        const { as, property, question } = labelled;
        const assistant = await cast.assistantOf(as, false);
        const reply = await assistant.call<Reply>("search_policy", { question, property, limit: 5 });
        const problem = measure.holds(reply, labelled) ? null : describe(reply);
        verdicts.push({ id: `${property}: ${question}`, category: as, problem });
      }
      await cast.dismiss();
      return verdicts;
    },
  };
}

function describe({ passages, confident }: Reply): string {
  const found = passages.map((passage) => `${passage.heading} (${passage.source_file})`);
  return `${confident ? "Confident" : "Not confident"}, with ${found.join(", ") || "no passage"}`;
}
