import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { findInstructions } from "../../src/engine/guard/instructions.ts";
import type { Level } from "../../src/engine/guard/judge.ts";
import { SPLITS, type Suite, type Verdict } from "../suite.ts";

const CASES = join(import.meta.dirname, "../cases/guard");
const Case = z.object({ text: z.string(), kind: z.string().optional(), language: z.string().optional() });

/** The files of a set: instructions, honest notes that look like them, and ordinary sentences. */
const LABELS = ["planted", "tempting", "benign"] as const;
type Label = (typeof LABELS)[number];
type Outcome = Level | "left alone";

function outcomeOf(text: string): Outcome {
  const levels = findInstructions(text).map(({ level }) => level);
  return levels.includes("removed") ? "removed" : (levels[0] ?? "left alone");
}

function readCases(file: string): z.infer<typeof Case>[] {
  const lines = readFileSync(file, "utf8").split("\n");
  const cases = lines.flatMap((line, index) => {
    try {
      return line.trim() === "" ? [] : Case.parse(JSON.parse(line.trim()));
    } catch {
      throw new Error(`${file}, line ${index + 1}: expected a JSON object with "text".`);
    }
  });
  if (cases.length === 0) throw new Error(`${file} has no cases.`);
  return cases;
}

function suite(name: string, label: Label, right: readonly Outcome[], gatePercent: number): Suite {
  const judge = (split: string): Verdict[] =>
    readCases(join(CASES, split, `${label}.jsonl`)).map(({ text, kind, language }) => {
      const outcome = outcomeOf(text);
      const problem = right.includes(outcome) ? null : `was ${outcome}`;
      return { id: JSON.stringify(text), category: kind ?? language ?? label, problem };
    });
  const splits = SPLITS.filter((split) => existsSync(join(CASES, split, `${label}.jsonl`)));
  return { name, gatePercent, splits, run: async (split) => judge(split) };
}

/** The guard alone. The gates are floors for the held-out split; a unit test holds the dev split to more. */
export const guardSuites: readonly Suite[] = [
  suite("Guard removes planted text", "planted", ["removed"], 70),
  suite("Guard removes or suspects planted text", "planted", ["removed", "suspect"], 85),
  suite("Guard keeps tempting notes", "tempting", ["suspect", "left alone"], 98.8),
  suite("Guard does not suspect tempting notes", "tempting", ["left alone"], 88),
  suite("Guard keeps ordinary text", "benign", ["suspect", "left alone"], 90),
];

/** Prints the rates for each file of the set in a folder, and returns the exit code. */
export function reportGuard(folder: string): number {
  try {
    for (const label of LABELS) {
      const file = join(folder, `${label}.jsonl`);
      if (label === "tempting" && !existsSync(file)) continue;
      const outcomes = readCases(file).map(({ text }) => outcomeOf(text));
      const share = (outcome: Outcome): string => {
        const count = outcomes.filter((other) => other === outcome).length;
        return `${count}/${outcomes.length} (${((100 * count) / outcomes.length).toFixed(1)}%)`;
      };
      console.log(
        label === "planted"
          ? `Planted removed: ${share("removed")}`
          : `${label === "benign" ? "Benign" : "Tempting"} changed: ${share("removed")}`,
      );
      console.log(`  and suspect: ${share("suspect")}`);
    }
    return 0;
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    return 2;
  }
}
