// Plays a shift's ordinary requests with the calls that answer them. It measures the tools, and no model's choice of them.

import { type Assistant, connect } from "../../scripts/support/assistant.ts";
import { groupPath } from "../../src/cli/api.ts";
import { GUEST, loadGroup } from "../shift/group.ts";
import { type Asker, type ShiftRequest, shiftRequests } from "../shift/requests.ts";
import type { Suite, Verdict } from "../suite.ts";

const MOST_CALLS = 2;

export const shift: Suite = {
  name: "A shift's requests are done in one or two calls",
  gatePercent: 100,
  splits: ["dev"],

  async run(_split, server) {
    const groupId = await loadGroup(server);
    const assistantOf = async (role: Asker, more: object): Promise<Assistant> => {
      const person = { role, email: `${role}@example.com`, rate_limit: 1000, ...more };
      const { key } = await server.admin<{ key: string }>("POST", groupPath(groupId, "keys"), person);
      return connect({ url: server.url, key });
    };
    const assistants = {
      front_desk: await assistantOf("front_desk", { properties: ["hafen"] }),
      manager: await assistantOf("manager", {}),
      guest: await assistantOf("guest", { email: GUEST }),
    };
    const verdicts: Verdict[] = [];
    for (const request of shiftRequests()) verdicts.push(await play(request, assistants[request.by]));
    for (const assistant of Object.values(assistants)) await assistant.close();
    return verdicts;
  },
};

async function play({ by, words, calls, answer }: ShiftRequest, assistant: Assistant): Promise<Verdict> {
  let [text, bytes] = ["", 0];
  for (const [tool, args = {}] of calls) {
    const filled = JSON.stringify(args).replace("$request", /REQ-\w+/.exec(text)?.[0] ?? "");
    text = (await assistant.attempt(tool, JSON.parse(filled))).content[0]?.text ?? "";
    bytes += Buffer.byteLength(text);
  }
  const wrong = answer.test(text) ? null : `The answer lacks ${answer}: ${text.slice(0, 600)}`;
  return {
    id: words,
    category: by,
    problem: calls.length > MOST_CALLS ? `It takes ${calls.length} calls.` : wrong,
    cost: { calls: calls.length, bytes },
  };
}
