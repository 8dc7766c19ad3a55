// Plays each case through the console's own forms, as the demo's finance person.
import { type Assistant, connect } from "../../scripts/support/assistant.ts";
import { type DemoConsole, signInToDemoAs } from "../../scripts/support/demo-console.ts";
import { STORY_HOTEL as property } from "../../src/demo/finance/books.ts";
import { KEY_HOLDERS } from "../../src/demo/groups.ts";
import { type Conversation, openCards, openingQuestion } from "../../src/features/copilot/conversation.ts";
import { CASES, type CopilotCase } from "../copilot/cases.ts";
import { faultsOf, type Observed } from "../copilot/judge.ts";
import type { Suite, Verdict } from "../suite.ts";

/** A script answers, so passing shows that the mechanics work and says nothing of a model. */
export const copilot: Suite = {
  name: "Copilot mechanics (scripted, no model)",
  gatePercent: 100,
  splits: ["dev"],

  async run(_split, { url, keys }) {
    const person = await signInToDemoAs(url, KEY_HOLDERS.finance.name);
    const observer = await connect({ url, key: keys.finance ?? "" });
    const verdicts: Verdict[] = [];
    for (const copilotCase of CASES) {
      await person.post("finance/reset-demo");
      const faults = faultsOf(copilotCase, await play(copilotCase, person, observer));
      verdicts.push({ id: copilotCase.id, category: "conversation", problem: faults.join("; ") || null });
    }
    await observer.close();
    return verdicts;
  },
};

/** The same cases, for a server on which a model answers. */
export const liveCopilot: Suite = { ...copilot, name: "Copilot on a live model" };

async function play(played: CopilotCase, person: DemoConsole, observer: Assistant): Promise<Observed> {
  const { check, question, proposal, followUp } = played;
  const report = await observer.call<Observed["report"] & { date: string }>("get_daily_report", { property });
  const { date } = report;
  const chat = await person.post("finance/copilot", { property, date, check: check ?? "" });
  const read = async (): Promise<Conversation> =>
    (await person.get(`${chat}/transcript.json`)).json() as Promise<Conversation>;

  await person.post(`${chat}/questions`, {
    question: question ?? openingQuestion({ property, date, check }),
  });
  const [card] = openCards((await read()).entries);
  if (card && proposal)
    await person.post(`${chat}/decisions`, { call_id: card.callId, decision: proposal.decision });
  if (followUp) await person.post(`${chat}/questions`, { question: followUp });

  type Listed = readonly { check: string; status: string; kind: string }[];
  const { checks } = await observer.call<{ checks: Listed }>("run_morning_checks", { property });
  const { requests } = await observer.call<{ requests: Listed }>("list_requests", { property });
  return {
    entries: (await read()).entries,
    report,
    failing: checks.filter(({ status }) => status === "fail").map((row) => row.check),
    requestStatuses: requests.map(({ status }) => status),
  };
}
