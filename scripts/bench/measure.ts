import type { Pace } from "./rounds.ts";
import type { Runtime } from "./runtime.ts";
import type { Source } from "./scale/files.ts";

/** One thing to measure: a file in measures/, and a line in main.ts. */
export interface Measure<Setting = Runtime> {
  /** Its key in the `--json` output. */
  readonly name: string;
  readonly title: string;
  run(setting: Setting, pace: Pace): Promise<Measured>;
}

export interface Measured {
  readonly json: unknown;
  /** The table that people read. The keys are its headings. */
  readonly rows: readonly Readonly<Record<string, string | number>>[];
}

/** What a measure of `--scale` is given. It starts its own servers. */
export interface Scale {
  readonly source: Source;
  readonly sizes: Readonly<Record<"few" | "tenth" | "all" | "most" | "groups", number>>;
}

/** Such as "at most 30: met". */
export function verdict(value: number, limit: number): string {
  return `at most ${limit}: ${value <= limit ? "met" : "MISSED"}`;
}
