import type { Pace } from "./rounds.ts";
import type { Runtime } from "./runtime.ts";

/** One thing to measure: a file in measures/, and a line in main.ts. */
export interface Measure {
  /** Its key in the `--json` output. */
  readonly name: string;
  readonly title: string;
  run(runtime: Runtime, pace: Pace): Promise<Measured>;
}

export interface Measured {
  readonly json: unknown;
  /** The table that people read. The keys are its headings. */
  readonly rows: readonly Readonly<Record<string, string | number>>[];
}
