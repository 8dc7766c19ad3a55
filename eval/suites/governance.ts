import { loadCases } from "../scenario/cases.ts";
import { play } from "../scenario/play.ts";
import type { Suite, Verdict } from "../suite.ts";

/** Who may see and do what, played through a real MCP client. */
export const governance: Suite = {
  name: "Governance",
  gatePercent: 100,

  async run(split, server) {
    const verdicts: Verdict[] = [];
    for (const labelled of loadCases(split)) {
      const { category, name } = labelled;
      verdicts.push({ id: `${category}: ${name}`, category, problem: await play(labelled, server) });
    }
    return verdicts;
  },
};
