import type { LocalServer } from "../../scripts/support/local-server.ts";
import { MAX_TEXT_CHARACTERS } from "../../src/kernel/limits.ts";
import type { Case, Step } from "./cases.ts";
import { Cast } from "./cast.ts";
import { problemsWith, valuesAt } from "./checks.ts";
import { observe } from "./observe.ts";

const MAX_CHARACTERS_SHOWN = 600;

type Saved = Map<string, unknown>;

/** Plays a case's steps in order, and gives its first problem or null. */
export async function play({ people, steps }: Case, server: LocalServer): Promise<string | null> {
  const cast = new Cast(server, people);
  const saved: Saved = new Map([["overlong_text", "a".repeat(MAX_TEXT_CHARACTERS + 1)]]);
  try {
    for (const [index, step] of steps.entries()) {
      const problem = await playStep(step, cast, saved).catch(String);
      if (problem !== null) return `Step ${index + 1}, ${step.as} calls ${step.call}: ${problem}`;
    }
    return null;
  } finally {
    await cast.dismiss();
  }
}

async function playStep(step: Step, cast: Cast, saved: Saved): Promise<string | null> {
  for (let time = 0; time < step.times; time++) {
    const assistant = await cast.assistantOf(step.as, step.reconnect);
    const observed = await observe(assistant, step.call, fillIn(step.args, saved));
    const problems = problemsWith(observed, fillIn(step.expect, saved));
    if (problems.length > 0) {
      return `${problems.join("; ")}. Got: ${observed.text.slice(0, MAX_CHARACTERS_SHOWN)}`;
    }
    for (const [name, path] of Object.entries(step.save)) saved.set(name, valuesAt(observed, path)[0]);
  }
  return null;
}

/** Replaces each string that is exactly `$name` by the value saved under that name. */
function fillIn<Data>(data: Data, saved: Saved): Data {
  return JSON.parse(JSON.stringify(data), (_, value: unknown) => {
    if (typeof value !== "string" || !/^\$[a-z_]+$/.test(value)) return value;
    const found = saved.get(value.slice(1));
    if (found === undefined) throw new Error(`No earlier step saved ${value}.`);
    return found;
  });
}
